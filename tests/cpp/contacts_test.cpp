#include <algorithm>
#include <set>

#include "core/pair_sort.h"
#include "solver/colouring.h"
#include "support.h"

namespace scree::testing {
namespace {

/// Between `dynamicCount` bodies, with hubs that overflow the colours, ten static bodies and the walls.
std::vector<CircleContact> anyContacts(uint32_t seed, uint32_t dynamicCount) {
  Random random(seed);
  std::vector<CircleContact> contacts;
  for (uint32_t count = random.below(seed % 2 == 0 ? 20 : 9000); count > 0; --count) {
    const uint32_t a = random.below(4) == 0 ? 0 : random.below(dynamicCount);
    const uint32_t b =
        random.below(10) == 0 ? kFirstWall + random.below(4) : a + 1 + random.below(dynamicCount + 9 - a);
    contacts.push_back({a, b, static_cast<float>(count), 0});
  }
  return contacts;
}

TEST(ContactSort, AgreesWithAStableSort) {
  for (uint32_t seed = 0; seed < 92; ++seed) {
    // From less than one bucket to thousands.
    const uint32_t dynamicCount = (16U << (seed / 4 % 19)) - 15 + seed % 7;
    std::vector<CircleContact> expected = anyContacts(seed, dynamicCount);
    List<CircleContact> contacts;
    ASSERT_TRUE(contacts.append(expected) && PairSorter().sort(contacts, dynamicCount));
    std::ranges::stable_sort(expected, {}, &CircleContact::key);
    EXPECT_TRUE(
        std::ranges::equal(contacts, expected, {}, &CircleContact::normalImpulse, &CircleContact::normalImpulse))
        << seed;
  }
}

void expectProperLanes(const Colouring& colouring, const std::vector<CircleContact>& contacts,
                       const std::vector<uint32_t>& laneOfConstraint, uint32_t dynamicCount) {
  std::vector<int> timesAssigned(contacts.size());
  const auto check = [&](const Colouring::Run& run, uint32_t batch) {
    const BatchLanes& lanes = colouring.batchesOf(run.kind)[batch];
    std::set<uint32_t> bodies;
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      const uint32_t i = lanes.constraint[lane];
      if (i == BatchLanes::kUnused) continue;
      ++timesAssigned[i];
      const auto [a, b] = std::pair(contacts[i].a, contacts[i].b);
      EXPECT_TRUE(bodies.insert(lanes.a[lane]).second && bodies.insert(lanes.b[lane]).second);
      EXPECT_EQ(run.hasProxy, b >= dynamicCount);
      EXPECT_EQ(kLanes * colouring.batchOf(laneOfConstraint[i], run.kind) + laneOfConstraint[i] % kLanes,
                kLanes * batch + lane);
      EXPECT_EQ(colouring.sourceOf(lanes.a[lane]), a);
      EXPECT_EQ(colouring.sourceOf(lanes.b[lane]), run.hasProxy ? i : b);
    }
  };
  for (const Colouring::Run& run : colouring.runs()) {
    for (uint32_t batch = run.begin; batch < run.end; ++batch) check(run, batch);
  }
  EXPECT_EQ(timesAssigned, std::vector<int>(contacts.size(), 1));
}

TEST(Colouring, GivesEachContactOneLaneAndNoBodyTwoInABatch) {
  Colouring colouring;
  for (uint32_t seed = 0; seed < 60; ++seed) {
    const uint32_t dynamicCount = 2 + 13 * seed;
    const std::vector<CircleContact> contacts = anyContacts(seed, dynamicCount);
    List<Colouring::Entry>& entries = colouring.newEntries();
    for (uint32_t i = 0; i < contacts.size(); ++i)
      ASSERT_TRUE(entries.push({contacts[i].a, contacts[i].b, i, i % kBatchKinds}));
    std::vector<uint32_t> bodyOfSlot(dynamicCount);
    std::vector<uint32_t> laneOfConstraint(contacts.size());
    ASSERT_TRUE(colouring.colour(dynamicCount, dynamicCount, bodyOfSlot.data(), laneOfConstraint.data()));
    expectProperLanes(colouring, contacts, laneOfConstraint, dynamicCount);
  }
}

}  // namespace
}  // namespace scree::testing
