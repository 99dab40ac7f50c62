#include "scene/internal/scene_owner.h"

#include "scene/src/graph/node_changes.h"

namespace tactus {

SceneOwner::SceneOwner(const SceneSettings& settings)
    : changes_(std::make_unique<NodeChanges>()),
      simulation_(settings, wall_, *changes_),
      presentation_(simulation_, *changes_),
      visuals_(wall_, simulation_, presentation_),
      scene_(wall_, simulation_, visuals_) {}

SceneOwner::~SceneOwner() = default;

}  // namespace tactus
