#include <thread>

#include "runner/src/feed/arrival_queue.h"
#include "tests/runner/busy_app.h"
#include "tests/support/system.h"

namespace tactus::test {
namespace {

TEST(Mailbox, PostsReplacesAndCancelsInAnyOrderAsAPlainListWould) {
  struct Posted {
    PostId id{};
    EventData event;
    Post options;
  };
  Random random(7);
  ArrivalQueue queue;
  std::vector<Posted> list;
  std::vector<PostId> ids;
  Duration now{};
  std::size_t delivered = 0;
  for (int turn = 0; turn < 6000; ++turn) {
    if (random.chance(0.6f)) {
      const EventData event{concat(random.integer(0, 2)), concat(turn)};
      const Post options{.time = random.chance(0.5f) ? std::optional(now + random.integer(0, 40) * 1ms) : std::nullopt,
                         .source = sender(random.integer(0, 1)),
                         .replace = random.chance(0.2f)};
      std::erase_if(list, [&](const Posted& old) {
        return options.replace && old.event.name == event.name && old.options.source == options.source &&
               old.options.time == options.time;
      });
      list.push_back({ids.emplace_back(queue.mailbox()->post(event, options)), event, options});
    } else if (!ids.empty() && random.chance(0.7f)) {
      const PostId id = ids.end()[-random.integer(1, std::min(static_cast<int>(ids.size()), 30))];
      ASSERT_EQ(queue.mailbox()->cancel(id), std::erase_if(list, [&](const Posted& old) { return old.id == id; }) == 1);
    } else {
      ASSERT_EQ(queue.collect(), 0);
      if (random.chance(0.8f)) continue;
      const auto order = [&](const Posted& one) {
        return std::tuple(one.options.time.value_or(now), one.options.source, one.id);
      };
      std::sort(list.begin(), list.end(), [&](const Posted& a, const Posted& b) { return order(a) < order(b); });
      Arrivals taken;
      queue.take(now, now + 10ms, taken);
      for (const Arrival& arrival : taken) {
        ASSERT_EQ(std::get<EventData>(arrival.what).fields, list.at(0).event.fields);
        list.erase(list.begin());
      }
      ASSERT_TRUE(list.empty() || list[0].options.time >= now + 10ms);
      delivered += taken.size();
      now += 10ms;
    }
  }
  EXPECT_GT(delivered, 500U);
}

TEST(Mailbox, HoldsFewLettersHoweverManyAreReplacedOrCancelled) {
  detail::Mailbox mailbox;
  for (int i = 0; i < 5000; ++i) {
    mailbox.post({"aim", {}}, {.replace = true});
    mailbox.cancel(mailbox.post({concat(i), {}}, {.time = 1h}));
  }
  std::vector<Letter> letters;
  EXPECT_EQ(mailbox.drain(letters).valid, 1U);
  EXPECT_LT(letters.size(), 30U);
}

TEST(Mailbox, APostIsEitherCancelledOrFiredWhicheverThreadIsFirst) {
  SKIP_WITHOUT_THREADS();
  int fired = 0;
  int cancelled = 0;
  Rig rig({.event = [&](Event&) { ++fired; }});
  std::atomic<bool> done = false;
  std::thread other([&, poster = rig.runner.poster()] {
    for (int i = 0; i < 300; ++i) {
      const PostId id = poster.post(Spawn{});
      if (i % 50 == 0) std::this_thread::yield();
      cancelled += poster.cancel(id) ? 1 : 0;
    }
    done = true;
  });
  while (!done) rig.steps(1);
  other.join();
  rig.steps(1);
  EXPECT_EQ(fired + cancelled, 300);
}

TEST(Mailbox, WhatAStepPostsReachesTheNextStepWhereverFramesFall) {
  for (const Duration frame : {10ms, 100ms}) {
    std::optional<Poster> poster;
    std::vector<StepIndex> fired;
    Rig rig({.event = [&](Event& event) { fired.push_back(event.index); },
             .step = [&](Step& step) { step.index == 1 ? poster->post(Spawn{}) : PostId{}; }});
    poster = rig.runner.poster();
    rig.frames(10, frame);
    EXPECT_EQ(fired, std::vector<StepIndex>{2});
  }
}

}  // namespace
}  // namespace tactus::test
