// Each index against brute force, and brute force against geometry, on seeded input.
#include "broadphase/broad_phase.h"

#include <algorithm>
#include <cmath>

#include "support.h"

namespace scree::testing {
namespace {

using Discs = std::vector<Disc>;
using Pairs = std::vector<std::pair<uint32_t, uint32_t>>;

struct Found {
  Pairs pairs;
  uint64_t tests;
};

/// Within `discs`, or between them and `others`.
template <class Index>
Found search(const Discs& discs, float margin, const Discs* others = nullptr) {
  Index index;
  Index otherIndex;
  PairList list;
  list.margin = margin;
  EXPECT_TRUE(index.build(discs, margin) && list.setLimit(1U << 20U));
  if (others == nullptr) {
    index.pairsWithin(list);
  } else {
    EXPECT_TRUE(otherIndex.build(*others, margin));
    index.pairsWith(otherIndex, list);
  }
  EXPECT_FALSE(list.isFull());
  Pairs pairs;
  for (uint32_t i = 0; i < list.count; ++i) {
    const bool rotation = others == nullptr && list.first[i] > list.second[i];
    pairs.emplace_back(rotation ? list.second[i] : list.first[i], rotation ? list.first[i] : list.second[i]);
  }
  std::ranges::sort(pairs);
  return {pairs, list.tests};
}

float anyRadius(Random& random, uint32_t kind) {
  switch (kind) {
    case 0: return 0.5F;
    case 1: return random.between(0.2, 0.8);
    case 2: return std::exp2(random.between(-3, 5));
    case 3: return random.below(100) == 0 ? 100 : 0.5F;
    default: return std::exp2(random.between(-29, 12));
  }
}

/// A few clumps, each of any shape, density and distance from the origin, some with coincident centres. Some
/// inputs come sorted.
Discs anyDiscs(uint32_t seed, uint32_t placeSeed) {
  Random random(seed);
  Random places(placeSeed);
  const uint32_t radiusKind = random.below(5);
  Discs discs;
  for (uint32_t clumps = 1 + places.below(3); clumps > 0; --clumps) {
    const float far = places.below(2) == 0 ? 0 : std::exp2(places.between(0, 29));
    const float x = places.between(-far, far);
    const float y = places.between(-far, far);
    const float width = std::exp2(places.between(0, 8));
    const float height = std::exp2(places.between(0, 8));
    for (uint32_t count = random.below(random.below(2) == 0 ? 30 : 400); count > 0; --count) {
      Disc disc{x + random.between(-width, width), y + random.between(-height, height), 0,
                anyRadius(random, radiusKind)};
      if (!discs.empty() && random.below(20) == 0) disc = discs.back();
      discs.push_back(disc);
    }
  }
  if (seed % 7 == 0) std::ranges::stable_sort(discs, {}, [](Disc disc) { return disc[0]; });
  return discs;
}

Discs crowd(uint32_t count, float x, float y, double pitch) {
  Random random(count);
  const double side = pitch * std::sqrt(count);
  Discs discs;
  for (uint32_t i = 0; i < count; ++i)
    discs.push_back(Disc{x + random.between(0, side), y + random.between(0, side), 0, 0.5F});
  return discs;
}

TEST(Brute, FindsWhatGeometrySaysInHalfOfNSquaredTests) {
  const Discs discs = crowd(300, -7, 3, 1.0);
  Pairs expected;
  for (uint32_t i = 0; i < discs.size(); ++i) {
    for (uint32_t j = i + 1; j < discs.size(); ++j) {
      const double distance = std::hypot(double{discs[i][0]} - discs[j][0], double{discs[i][1]} - discs[j][1]);
      if (distance < 1 + 0.25 * 0.5) expected.emplace_back(i, j);
    }
  }
  const Found found = search<Brute>(discs, 0.25F);
  EXPECT_GT(expected.size(), 300U);
  EXPECT_EQ(found.pairs, expected);
  EXPECT_EQ(found.tests, 44850U);
}

template <class Index>
class AnyIndex : public ::testing::Test {};
using Indexes = ::testing::Types<Grid, Quadtree, Bvh>;
TYPED_TEST_SUITE(AnyIndex, Indexes);

TYPED_TEST(AnyIndex, GivesEachPairOfBruteForceOnce) {
  for (uint32_t seed = 0; seed < 600; ++seed) {
    const Discs discs = anyDiscs(seed, seed + 1000);
    const float margin = seed % 2 == 0 ? 0 : 0.25F;
    ASSERT_EQ(search<TypeParam>(discs, margin).pairs, search<Brute>(discs, margin).pairs) << "seed " << seed;
  }
}

TYPED_TEST(AnyIndex, PairsWithAnotherAsBruteForceDoes) {
  for (uint32_t seed = 0; seed < 400; ++seed) {
    const Discs discs = anyDiscs(seed, seed);
    const Discs others = anyDiscs(seed + 5000, seed);
    ASSERT_EQ(search<TypeParam>(discs, 0.02F, &others).pairs, search<Brute>(discs, 0.02F, &others).pairs)
        << "seed " << seed;
  }
}

TYPED_TEST(AnyIndex, HandlesOnePointAndAnyGeometricSeries) {
  Discs series;
  for (int i = 0; i < 580; ++i) {
    const float at = std::exp2(0.1F * static_cast<float>(i) - 29);
    series.push_back(Disc{at, -at, 0, at / 8});
  }
  for (const Discs& discs : {Discs(300, Disc{7, -3, 0, 0.5F}), series}) {
    EXPECT_EQ(search<TypeParam>(discs, 0).pairs, search<Brute>(discs, 0).pairs);
  }
}

TEST(Grid, FindsPairsAcrossTheEndOfAWrappedTable) {
  // A short chain and an outlier, slid over every key of the smallest table.
  for (int shift = 0; shift < 400; ++shift) {
    Discs discs{Disc{1e6F, 1e6F, 0, 0.5F}};
    for (const Disc& disc : crowd(15, 0.37F * static_cast<float>(shift), 0, 0.7)) discs.push_back(disc);
    ASSERT_EQ(search<Grid>(discs, 0).pairs, search<Brute>(discs, 0).pairs) << "shift " << shift;
  }
}

TYPED_TEST(AnyIndex, DoesNotPairDiscsThatOnlyTouch) {
  EXPECT_TRUE(search<TypeParam>({Disc{0, 0, 0, 2}, Disc{3, 4, 0, 3}}, 0).pairs.empty());
}

TYPED_TEST(AnyIndex, OutliersAndGiantsCostAtMostThreeTimesTheTests) {
  for (const double pitch : {0.9, 1.6, 2.5}) {
    const Discs plain = crowd(4000, 0, 0, pitch);
    Discs outlier = plain;
    outlier.push_back(Disc{1e8F, 1e8F, 0, 0.5F});
    Discs giant = plain;
    giant.push_back(Disc{30, 30, 0, 100});
    Discs apart = crowd(2000, 0, 0, pitch);
    for (const Disc& disc : crowd(2000, 1e6F, 0, pitch)) apart.push_back(disc);
    for (const Discs* discs : {&outlier, &giant, &apart}) {
      const Found found = search<TypeParam>(*discs, 0);
      EXPECT_EQ(found.pairs, search<Brute>(*discs, 0).pairs);
      EXPECT_LE(found.tests, 3 * search<TypeParam>(plain, 0).tests) << "pitch " << pitch;
    }
  }
}

TEST(BroadPhase, SamplesAnOverflowAndStillFindsEveryPairElsewhere) {
  constexpr uint32_t kSleepTime = 200;
  Discs discs = crowd(kSleepTime, 100, 100, 1.6);
  const size_t sparsePairs = search<Brute>(discs, 0).pairs.size();
  discs.resize(3000, Disc{0, 0, 0, 0.5F});
  for (const BroadPhaseKind kind : kBroadPhases) {
    BroadPhase phase(0);
    phase.setKind(kind);
    ASSERT_TRUE(phase.build(0, discs));
    EXPECT_EQ(phase.findPairs(0, 0, 100000), BroadPhase::Outcome::overBudget);
    ASSERT_TRUE(phase.samplePairs(discs, discs, 100000, 7));
    const PairList& list = phase.pairs();
    EXPECT_LE(list.count, 8 * discs.size());
    EXPECT_EQ(
        std::count_if(list.first.data(), list.first.data() + list.count, [](uint32_t i) { return i < kSleepTime; }),
        sparsePairs);
  }
}

}  // namespace
}  // namespace scree::testing
