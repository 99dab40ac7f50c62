#include <tactus/app/embedding.h>

#include "app/src/hosts/fed_host.h"

namespace tactus {

class Embedding::Impl final : public FedHost {
  using FedHost::FedHost;
};

Embedding::Embedding(const Config& config, const GlLoader& loader) {
  validate(config);
  impl_ = std::make_unique<Impl>(config, loader);
}

Embedding::~Embedding() = default;

GraphicsHost& Embedding::host() { return *impl_; }
void Embedding::set_target(const EmbeddedTarget& target) { impl_->set_target(target); }
void Embedding::send(const InputEvent& event) { impl_->send(event); }
void Embedding::type(std::string_view text) { impl_->type(std::string(text)); }
CursorMode Embedding::cursor_mode() const { return impl_->cursor_mode(); }

}  // namespace tactus
