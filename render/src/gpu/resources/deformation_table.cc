#include "render/src/gpu/resources/deformation_table.h"

#include <tactus/core/error.h>

namespace tactus::gpu {

DeformationTable::Uniform DeformationTable::add(const Batch& batch, const MeshBuffers& mesh,
                                                std::span<const PoseIndex> poses) {
  const std::size_t joints = mesh.has_joints ? batch.joints.size() / batch.poses : 0;
  const std::size_t weights = batch.morph_weights.size() / batch.poses;
  const auto weights_of = [&](PoseIndex pose) {
    return std::span(batch.morph_weights)
        .subspan(pose * weights, std::min<std::size_t>(weights, mesh.morph_target_count));
  };
  // A face may have hundreds of targets and use a few.
  std::size_t pairs = 0;
  for (const PoseIndex pose : poses) {
    pairs = std::max<std::size_t>(pairs, weights_of(pose).size() - std::ranges::count(weights_of(pose), 0.0f));
  }
  const auto first = static_cast<GLint>(texels_.size());
  for (const PoseIndex pose : poses) {
    for (const Affine& joint : std::span(batch.joints).subspan(pose * joints, joints)) {
      texels_.insert(texels_.end(), joint.rows.begin(), joint.rows.end());
    }
    const std::size_t end = texels_.size() + pairs;
    const std::span<const float> own = weights_of(pose);
    for (std::size_t target = 0; target < own.size(); ++target) {
      if (own[target] != 0) texels_.emplace_back(target, own[target], 0, 0);
    }
    texels_.resize(end, Vec4(0));
  }
  return {first, static_cast<GLint>(joints), static_cast<GLint>(pairs), 0, mesh.vertex_count, mesh.morph_stride};
}

void DeformationTable::send() {
  if (texels_.empty()) return;
  constexpr int width = 1024;
  constexpr PixelFormat format{GL_RGBA32F, GL_RGBA, GL_FLOAT, sizeof(Vec4)};
  const auto rows = static_cast<int>((texels_.size() + width - 1) / width);
  if (rows > device_.max_texture_side) fail("there are more joints in view than ", device_.name, " can hold");
  texels_.resize(static_cast<std::size_t>(rows) * width, Vec4(0));
  if (texture_.bytes() < std::int64_t{format.bytes} * width * rows) {
    texture_ = make_texture(device_, GpuUse::frame, format, {width, rows}, GL_NEAREST);
  }
  device_.bind(Unit::deformations, GL_TEXTURE_2D, texture_.id());
  device_.gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, rows, format.layout, format.type, texels_.data());
}

}  // namespace tactus::gpu
