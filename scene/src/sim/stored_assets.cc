#include "scene/internal/stored_assets.h"

#include "core/internal/checks.h"
#include "physics/internal/stored_shapes.h"
#include "render/internal/stored_assets.h"
#include "scene/src/gltf/model_data.h"

namespace tactus {
namespace {

void check_track(const Track& track, const ModelData& model) {
  const bool weights = track.property == Track::Property::weights;
  const std::size_t values_a_key = track.interpolation == Track::Interpolation::cubic ? 3 : 1;
  const std::size_t width = track.property == Track::Property::rotation ? 4 : 3;
  if (track.node >= model.nodes.size() || track.times.empty() || (!weights && track.width != width) ||
      track.width == 0 || track.width > track.values.size() ||
      track.values.size() != track.width * track.times.size() * values_a_key) {
    fail("a clip of the saved model ", in_quotes(model.name), " has keys that fit no node");
  }
  for (NodeIndex part = track.node; weights && part <= track.node + model.nodes[track.node].parts; ++part) {
    if (model.nodes[part].weights.size() > track.width) fail("a saved clip has too few morph weights");
  }
  for (const float time : track.times) require_finite("the time of a saved clip's key", time);
  for (const float value : track.values) require_finite("a saved clip's key", value);
  if (!std::ranges::is_sorted(track.times)) fail("a saved clip's keys are out of order");
}

void check_model(const ModelData& model) {
  for (NodeIndex at = 0; at < model.nodes.size(); ++at) {
    const ModelNode& node = model.nodes[at];
    if ((node.parent != no_node && node.parent >= at) || node.parts >= model.nodes.size() - at) {
      fail("the nodes of the saved model ", in_quotes(model.name), " do not make a tree");
    }
  }
  for (const Clip& clip : model.clips) {
    require_between("a saved clip's length", clip.seconds, 0, longest_clip_seconds);
    for (const Track& track : clip.tracks) check_track(track, model);
    if (!std::ranges::is_sorted(clip.tracks, {}, [](const Track& one) { return std::pair(one.node, one.property); })) {
      fail("a saved clip's tracks are out of order");
    }
  }
}

void track_fields(NamedFields& fields, Track& track) {
  fields("node", track.node);
  fields.choice("property", track.property, Track::Property::weights);
  fields.choice("interpolation", track.interpolation, Track::Interpolation::cubic);
  fields("width", track.width);
  fields("times", track.times);
  fields("values", track.values);
}

// Once a model is placed, its nodes and bodies are the scene's. The scene keeps the model only to play its clips, and
// gives it to nobody, so this is what that takes.
void model_data_fields(NamedFields& fields, ModelData& model) {
  fields("name", model.name);
  fields("digest", model.hash);
  fields("has_physics", model.has_physics);
  fields.list("nodes", model.nodes, [&](ModelNode& node) {
    fields("parent", node.parent);
    fields("parts", node.parts);
    fields("weights", node.weights);
    if (!node.weights.empty()) fields.asset("mesh", node.mesh);
  });
  std::size_t at = 0;
  fields.list("clips", model.clips, [&](Clip& clip) {
    ClipInfo& info = fields.restoring() ? model.clip_infos.emplace_back() : model.clip_infos[at++];
    fields("name", info.name);
    fields("duration", info.duration);
    fields("seconds", clip.seconds);
    fields.list("tracks", clip.tracks, [&](Track& track) { track_fields(fields, track); });
  });
}

void model_fields(NamedFields& fields, Model& model) {
  // Only a restore writes.
  if (!fields.restoring()) return model_data_fields(fields, const_cast<ModelData&>(ModelData::of(model)));
  fields.will_hold(1, sizeof(ModelData));
  const auto data = std::make_shared<ModelData>();
  model_data_fields(fields, *data);
  check_model(*data);
  model = ModelData::handle(data);
}

void add_morphed_meshes(const Model& model, KnownAssets& assets) {
  for (const ModelNode& node : ModelData::of(model).nodes) {
    if (!node.weights.empty()) add_asset(node.mesh, assets);
  }
}

// Each after those that it is made of.
const std::vector<AssetKind>& asset_kinds() {
  static const std::vector<AssetKind> kinds = [] {
    std::vector<AssetKind> all = render_asset_kinds();
    for (AssetKind& kind : physics_asset_kinds()) all.push_back(std::move(kind));
    all.push_back(AssetKind::of("models", model_fields, add_morphed_meshes));
    return all;
  }();
  return kinds;
}

// An asset is found by the hash that it had when it was written, which a later release may work out in another way.
using KeyedAsset = std::pair<Hash, std::any>;

void kind_fields(NamedFields& fields, const AssetKind& kind, std::vector<KeyedAsset>& assets) {
  fields.list(kind.name, assets, [&](KeyedAsset& asset) {
    fields("hash", asset.first);
    kind.fields(fields, asset.second);
  });
}

}  // namespace

void add_parts(KnownAssets& assets) {
  KnownAssets parts;
  for (const auto& [hash, asset] : assets) {
    for (const AssetKind& kind : asset_kinds()) {
      if (kind.type == asset.type()) kind.add_parts(asset, parts);
    }
  }
  assets.merge(parts);
}

void write_assets(State& state, const KnownAssets& assets) {
  KnownAssets parts;
  NamedFields fields(state, parts, ItemNames::none);
  for (const AssetKind& kind : asset_kinds()) {
    std::vector<KeyedAsset> of_kind;
    std::ranges::copy_if(assets, std::back_inserter(of_kind),
                         [&](const auto& entry) { return kind.type == entry.second.type(); });
    if (!of_kind.empty()) kind_fields(fields, kind, of_kind);
  }
}

void read_assets(State& state, KnownAssets& known) {
  NamedFields fields(state, known, ItemNames::none);
  for (const AssetKind& kind : asset_kinds()) {
    std::vector<KeyedAsset> of_kind;
    kind_fields(fields, kind, of_kind);
    known.insert(of_kind.begin(), of_kind.end());
  }
}

}  // namespace tactus
