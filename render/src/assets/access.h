#pragma once

#include <tactus/render/image.h>
#include <tactus/render/mesh.h>

#include <memory>
#include <utility>

namespace tactus {

/// The render library's way into its handles.
struct RenderAccess {
  using MeshContent = Mesh::Content;
  using ImageContent = Image::Content;

  template <class Handle, class Content>
  static Handle wrap(std::shared_ptr<Content> content) {
    Handle handle;
    handle.content_ = std::move(content);
    return handle;
  }

  template <class Handle>
  static const auto& content(const Handle& handle) {
    return handle.content_;
  }
};

}  // namespace tactus
