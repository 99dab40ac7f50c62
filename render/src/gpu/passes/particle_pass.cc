#include "render/src/gpu/passes/particle_pass.h"

#include <algorithm>

namespace tactus::gpu {

void ParticlePass::draw(const FrameState& frame, RenderStats& stats) {
  choose(frame);
  if (chosen_.empty()) return;
  const GladGLContext& gl = tools_.device.gl;
  size_packets();
  bind_arrays();
  gl.Disable(GL_CULL_FACE);
  gl.BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  for (std::size_t at = 0; at < chosen_.size(); ++at) {
    const DrawParticles& emitter = *chosen_[at].second;
    add_packets(emitter, frame.view.eye);
    stats.particles += emitter.count;
    if (at + 1 == chosen_.size() || chosen_[at + 1].second->image != emitter.image) flush(frame, emitter.image, stats);
  }
  tools_.device.blend_by_alpha();
}

void ParticlePass::choose(const FrameState& frame) {
  chosen_.clear();
  for (const DrawParticles& emitter : frame.list.particles) {
    const float time = std::min(emitter.age, emitter.lifetime) + emitter.streak;
    const float speed = glm::length(emitter.velocity) + emitter.spread + glm::length(emitter.acceleration) * time;
    const float reach = glm::length(emitter.extent) / 2 + speed * time + std::max(emitter.size, emitter.end_size);
    const float depth = glm::dot(emitter.position - frame.view.eye, frame.view.forward);
    if (std::isfinite(depth) && frame.view.sees({emitter.position, reach})) chosen_.emplace_back(-depth, &emitter);
  }
  std::ranges::sort(chosen_, {}, [](const auto& each) { return std::pair(each.second->image.hash(), each); });
}

// Larger packets are less to send, but each emitter's last one is part empty.
void ParticlePass::size_packets() {
  const auto room_at = [&](std::uint64_t size) {
    std::uint64_t room = 0;
    for (const auto& [depth, emitter] : chosen_) room += (emitter->count + size - 1) / size * size;
    return room;
  };
  const std::uint64_t least = room_at(smallest_packet);
  packet_size_ = largest_packet;
  while (4 * room_at(packet_size_) > 5 * least) packet_size_ /= 4;
}

void ParticlePass::bind_arrays() {
  const GladGLContext& gl = tools_.device.gl;
  if (vertex_array_) return gl.BindVertexArray(vertex_array_.id());
  vertex_array_ = VertexArrayObject(tools_.device);
  gl.BindVertexArray(vertex_array_.id());
  std::vector<std::uint32_t> corners;
  for (std::uint32_t first = 0; first < 4 * largest_packet; first += 4) {
    corners.insert(corners.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
  }
  const std::size_t bytes = std::span(corners).size_bytes();
  reserve(tools_.device, GpuUse::meshes, indices_, GL_ELEMENT_ARRAY_BUFFER, bytes, GL_STATIC_DRAW);
  gl.BufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(bytes), corners.data());
}

void ParticlePass::add_packets(const DrawParticles& emitter, Vec3 eye) {
  Packet packet{Vec4(emitter.position - eye, emitter.age),
                Vec4(emitter.extent, emitter.lifetime),
                Vec4(emitter.velocity, emitter.spread),
                Vec4(emitter.acceleration, emitter.drag),
                emitter.color,
                emitter.end_color,
                Vec4(emitter.size, emitter.end_size, emitter.streak, emitter.vary),
                Vec4(0, emitter.count, emitter.seed % (1U << 24U), emitter.duration),
                Vec4(emitter.loop, emitter.additive, 0, 0)};
  for (std::uint32_t first = 0; first < emitter.count; first += packet_size_) {
    packet[7].x = static_cast<float>(first);
    packets_.push_back(packet);
  }
}

void ParticlePass::flush(const FrameState& frame, const Image& image, RenderStats& stats) {
  const GladGLContext& gl = tools_.device.gl;
  Features features = frame.features & Features{Feature::high, Feature::screen_occlusion};
  features.set(Feature::color_texture, static_cast<bool>(image));
  const ShaderProgram& program = tools_.programs.use(Shader::particle, features);
  gl.UniformMatrix4fv(program.view_projection, 1, GL_FALSE, &frame.view_projection[0].x);
  if (image) tools_.textures.bind(Unit::color_texture, {image, {Wrap::clamp, Wrap::clamp}}, Encoding::srgb);
  stream_instances(tools_.device, buffer_, std::span<const Packet>(packets_));
  gl.DrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(6 * packet_size_), GL_UNSIGNED_INT, nullptr,
                           static_cast<GLsizei>(packets_.size()));
  ++stats.draw_calls;
  packets_.clear();
}

}  // namespace tactus::gpu
