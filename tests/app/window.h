#pragma once

#include <tactus/tactus.h>

#include <sstream>

#include "tests/app/sandbox.h"
#include "tests/app/x_server.h"

namespace tactus::test::window {

/// Drives the probe's real window, 800×600, on an X server of its own. It waits on the probe's reports, never on time.
class Window : public Sandbox {
 protected:
  void SetUp() override {
    const std::optional<std::string> number = server_.line();
    if (!number && server_.finish().status == 127) GTEST_SKIP() << "the window tests need Xvfb and xdotool";
    ASSERT_TRUE(number) << server_.finish().errors;
    display_ = ":" + *number;
  }

  void TearDown() override {
    probe_.reset();
    server_.signal(SIGTERM);
    server_.finish();
  }

  void open(const Arguments& flags, const char* program = DEBUG_PROBE) {
    probe_.emplace(Arguments{program, "--report"} + flags, dir.path(), on_display());
    frames(4);
    find_window();
  }

  void find_window() {
    id_ = std::to_string(std::stoul(xdotool("search --name Probe")));
    xdotool("windowmove " + id_ + " 0 0 windowfocus --sync " + id_);
    act("mousemove 250 150");
  }

  Arguments on_display() { return {"DISPLAY=" + display_}; }

  std::string xdotool(const std::string& line) {
    Arguments command{"xdotool"};
    std::istringstream words(line);
    for (std::string word; words >> word;) command.push_back(word);
    const Outcome outcome = run(command, on_display());
    if (outcome.status != 0) throw std::runtime_error("xdotool " + line + ": " + outcome.errors);
    return outcome.out;
  }

  void frames(int count) {
    for (int i = 0; i < count; ++i) {
      const std::optional<std::string> line = probe_->line();
      if (!line) throw std::runtime_error("the probe has ended: " + probe_->finish().errors);
      now = Json::parse(*line);
    }
  }

  void wait_until(const char* field, const Json& value) {
    for (int frame = 0; now[field] != value; ++frame) {
      if (frame == 600) throw std::runtime_error(concat(field, " never became ", value.dump(), ": ", now.dump()));
      frames(1);
    }
  }

  /// Sends input and waits until it has had its effect: a marker key follows it, and a few frames follow that.
  void act(const std::string& line) {
    xdotool(line);
    xdotool("key m");
    wait_until("marks", now["marks"].get<int>() + 1);
    frames(4);
  }

  /// Dear ImGui must see the cursor on a button before the click.
  void click_at(int x, int y) {
    act(concat("mousemove ", x, ' ', y));
    act("click 1");
  }

  Outcome close() {
    close_window(display_, std::stoul(id_));
    return probe_->finish();
  }

  const std::string& id() const { return id_; }
  const std::string& display() const { return display_; }
  Process& probe() { return *probe_; }

  Json now;

 private:
  Process server_{{"Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-noreset", "-nolisten", "tcp"}};
  std::string display_;
  std::optional<Process> probe_;
  std::string id_;
};

}  // namespace tactus::test::window
