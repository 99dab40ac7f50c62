#include "runner/src/tools/cue_book.h"

#include <algorithm>

#include "core/internal/hasher.h"

namespace tactus {
namespace {

// A cue is no event, whatever its name and fields.
Hash hash_of_event(const EventData& event, Duration time, std::optional<Source> source) {
  Hasher hasher;
  hasher.add_all(event.name);
  hasher.add_all(event.fields);
  if (source) hasher.add(time);
  if (source) hasher.add(*source);
  return hasher.finish();
}

}  // namespace

bool CueBook::clear_doubt(Hash what) {
  const auto found = doubted_.lower_bound({step_, what});
  if (found == doubted_.end() || found->first != std::pair(step_, what)) return false;
  standing_.insert(doubted_.extract(found));
  return true;
}

void CueBook::add(Duration time, EventData data) {
  if (occasion_ == Occasion::silent) return;
  const bool predicted = occasion_ == Occasion::predicted;
  const Hash what = predicted ? hash_of_event(data, time, std::nullopt) : Hash{};
  if (predicted && clear_doubt(what)) return;
  const Cue& cue = gathered_.fresh.emplace_back(Cue{CueId{++cues_}, step_, time, std::move(data)});
  if (predicted) {
    standing_.emplace(std::pair(step_, what), cue);
  } else {
    gathered_.confirmed.push_back(cue);
  }
}

void CueBook::offer(Hash what, const std::function<DecorId()>& add) {
  if (occasion_ == Occasion::silent || (occasion_ == Occasion::predicted && clear_doubt(what))) return;
  const DecorId decor = add();
  if (occasion_ == Occasion::predicted) standing_.emplace(std::pair(step_, what), decor);
}

bool CueBook::is_news(const EventData& event, Duration time, Source source) {
  if (occasion_ != Occasion::predicted) return false;
  const Hash what = hash_of_event(event, time, source);
  if (clear_doubt(what)) return false;
  standing_.emplace(std::pair(step_, what), std::monostate());
  return true;
}

void CueBook::doubt_from(StepIndex step) {
  for (auto entry = standing_.lower_bound({step, Hash{}}); entry != standing_.end();)
    doubted_.insert(standing_.extract(entry++));
}

void CueBook::withdraw_doubted(Visuals& visuals) {
  for (auto& [key, given] : doubted_) {
    if (const DecorId* decor = std::get_if<DecorId>(&given)) visuals.remove(*decor);
    Cue* cue = std::get_if<Cue>(&given);
    if (cue == nullptr) continue;
    // One that no frame has seen need not be taken back.
    const auto unseen = std::ranges::lower_bound(gathered_.fresh, cue->id, {}, &Cue::id);
    if (unseen != gathered_.fresh.end() && unseen->id == cue->id) {
      gathered_.fresh.erase(unseen);
    } else {
      gathered_.withdrawn.push_back(std::move(*cue));
    }
  }
  doubted_.clear();
}

void CueBook::confirm_before(StepIndex step) {
  const auto first = std::ssize(gathered_.confirmed);
  while (!standing_.empty() && standing_.begin()->first.first < step) {
    if (Cue* cue = std::get_if<Cue>(&standing_.begin()->second)) gathered_.confirmed.push_back(std::move(*cue));
    standing_.erase(standing_.begin());
  }
  std::sort(gathered_.confirmed.begin() + first, gathered_.confirmed.end(),
            [](const Cue& a, const Cue& b) { return std::tie(a.step, a.time, a.id) < std::tie(b.step, b.time, b.id); });
}

void CueBook::publish() {
  std::swap(shown_, gathered_);
  gathered_.fresh.clear();
  gathered_.withdrawn.clear();
  gathered_.confirmed.clear();
}

}  // namespace tactus
