#include "app/src/overlay/match_panel.h"

#include <tactus/core/text.h>

#include "app/src/overlay/look/widgets.h"

namespace tactus {
namespace {

void show_peer(const PeerStatus& peer, bool own) {
  using namespace widgets;
  std::string seats;
  for (const PlayerId player : peer.players)
    seats += concat(seats.empty() ? "player " : ", ", static_cast<int>(player));
  heading(concat(peer.number == 0 ? "Host" : concat("Peer ", peer.number), own ? " (this one)" : ""),
          seats.empty() ? "spectates" : seats);
  ImGui::PushID(peer.number);
  if (begin_figures("peer", 2)) {
    if (peer.number != 0) {
      figure("Ping", Caption("%.0f ms", to_seconds(peer.ping) * 1000));
      figure("Loss", Caption("%.0f%%", 100.0 * peer.loss), peer.loss > 0.1f ? palette::amber : palette::text);
    }
    figure("Sends", Caption("%.1f KB/s", static_cast<double>(peer.bytes_sent) / 1000));
    figure("Receives", Caption("%.1f KB/s", static_cast<double>(peer.bytes_received) / 1000));
    figure("Rollback", concat(peer.rollback, " steps"));
    hint("The deepest in the last second.");
    if (peer.number != 0) figure("Lead", Caption("%+.0f ms", to_seconds(peer.lead) * 1000));
    ImGui::EndTable();
  }
  ImGui::PopID();
}

}  // namespace

void show_match_panel(const MatchStatus& match) {
  using namespace widgets;
  if (begin_figures("match", 1)) {
    figure("Address", match.address);
    figure("Input delay", concat(match.input_delay, " steps"));
    figure("Desyncs", count_caption(match.desyncs), match.desyncs > 0 ? palette::red : palette::text);
    ImGui::EndTable();
  }
  if (match.desyncs > 0) wrapped(match.last_desync, palette::red);
  for (const PeerStatus& peer : match.peers) show_peer(peer, peer.number == match.number);
}

void show_match_banner(const MatchStatus& match) {
  if (match.phase != MatchPhase::connecting && match.phase != MatchPhase::waiting) return;
  std::size_t present = 0;
  for (const PeerStatus& peer : match.peers) present += peer.players.size();
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y * 0.7f}, ImGuiCond_Always, {0.5f, 0.5f});
  constexpr ImGuiWindowFlags flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                                     ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing;
  if (ImGui::Begin("Tactus match", nullptr, flags)) {
    widgets::plain(match.phase == MatchPhase::connecting
                       ? concat("Joining ", match.address)
                       : concat("Waiting at ", match.address, ": ", present, " of ", match.players_wanted, " players"));
  }
  ImGui::End();
}

}  // namespace tactus
