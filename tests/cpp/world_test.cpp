// Whole worlds under the sanitizers. Mechanics is tested through the public API, in tests/api.
#include <algorithm>
#include <cmath>

#include "support.h"

namespace scree::testing {
namespace {

/// Runs with bodies coming, going and changing type.
void churn(World& world, std::vector<Id> ids, uint32_t seed, int steps) {
  Random random(seed);
  for (int step = 0; step < steps; ++step) {
    Id& id = ids[random.below(ids.size())];
    Given changes;
    changes.set(BodyField::type, static_cast<BodyType>(random.below(3)));
    if (step % 3 == 0) {
      ASSERT_TRUE(world.remove(id));
      id = add(world, circleAt(random.between(1, 29), 35, 0.4));
    } else if (step % 3 == 1) {
      ASSERT_FALSE(world.set(id, changes).failed());
    }
    run(world, 1);
  }
}

TEST(World, EveryBroadPhaseGivesTheSameBits) {
  for (uint32_t seed = 0; seed < 3; ++seed) {
    World grid;
    churn(grid, fillBox(grid, seed, 400), seed, 150);
    EXPECT_GT(grid.stats().contacts, 100U);
    for (const BroadPhaseKind kind : std::span(kBroadPhases).subspan(1)) {
      World other;
      churn(other, fillBox(other, seed, 400, kind), seed, 150);
      EXPECT_EQ(view(grid, View::positions), view(other, View::positions));
      EXPECT_EQ(view(grid, View::angles), view(other, View::angles));
    }
  }
}

TEST(World, TransformsOnlyTheCompoundsThatMoved) {
  World world;
  for (int i = 0; i < 30; ++i) {
    Definition box = bodyAt(10.0 * i, 0, shapesOfKind(1, 1));
    box.set(BodyField::type, static_cast<BodyType>(i % 3));
    box.set(BodyField::vy, i < 6 ? 1 : 0);
    add(world, box);
  }
  run(world, 1);
  EXPECT_EQ(world.stats().placed, 4U);
}

TEST(World, AlternatingChangesAndQueriesBuildsNoIndexAgain) {
  World world;
  const std::vector<Id> ids = fillBox(world, 1, 2000);
  List<Id> found;
  ASSERT_FALSE(world.queryCircle({0, 0}, 1, {}, found).failed());
  const uint32_t builds = world.treeBuildCount();
  for (size_t i = 0; i < 100; ++i) {
    Given away;
    const double x = 100.0 + 10.0 * static_cast<double>(i);
    away.set(BodyField::x, x);
    away.set(BodyField::y, 0);
    ASSERT_FALSE(world.set(ids[i], away).failed());
    ASSERT_FALSE(world.queryCircle({x, 0}, 0.1, {UINT32_MAX, true, false, {}}, found).failed());
    EXPECT_TRUE(found.size() == 1 && found[0] == ids[i]);
  }
  EXPECT_EQ(world.treeBuildCount(), builds);
}

TEST(World, StaticBodiesAreIndexedOnceAndCostNoTestsFromAfar) {
  World world;
  for (int i = 0; i < 5000; ++i) {
    Definition rock = bodyAt(3.0 * i, -100, shapesOfKind(static_cast<uint32_t>(i), 1));
    rock.set(BodyField::type, BodyType::fixed);
    add(world, rock);
  }
  add(world, circleAt(50, 0, 1));
  run(world, 100);
  EXPECT_EQ(world.treeBuildCount(), 1U);
  EXPECT_EQ(world.stats().pairTests, 0U);
}

TEST(World, CapacityAndQuestionsDoNotChangeTheFuture) {
  World plain;
  World watched;
  ASSERT_FALSE(watched.reserve(50000).failed());
  fillBox(plain, 1, 300);
  fillBox(watched, 1, 300);
  CellList cells;
  List<Id> found;
  List<ContactEvent> contacts;
  for (int step = 0; step < 100; ++step) {
    ASSERT_FALSE(watched.listCells(cells).failed());
    ASSERT_FALSE(watched.queryCircle({15, 5}, 4, {}, found).failed());
    ASSERT_FALSE(watched.contacts({}, contacts).failed());
    run(plain, 1);
    run(watched, 1);
  }
  EXPECT_EQ(view(plain, View::positions), view(watched, View::positions));
}

TEST(World, AnEmptyWorldAndOneOfStaticBodiesStep) {
  World world;
  run(world, 40);
  Definition rock = circleAt(1, 2, 3);
  rock.set(BodyField::type, BodyType::fixed);
  add(world, rock);
  run(world, 40);
  EXPECT_EQ(view(world, View::positions), (std::vector<float>{1, 2}));
}

Definition extremeBody(Random& random) {
  const auto pick = [&](std::initializer_list<double> values) { return values.begin()[random.below(values.size())]; };
  Definition body;
  for (const uint32_t field : {BodyField::x, BodyField::y, BodyField::angle})
    body.set(field, pick({0, 1e-30, 1, -1e9, 1e9}));
  for (const uint32_t field : {BodyField::vx, BodyField::vy, BodyField::spin})
    body.set(field, pick({0, 1e-30, -1, 1e12, -1e12}));
  for (const uint32_t field : {BodyField::friction, BodyField::damping, BodyField::gravityScale})
    body.set(field, pick({0, 1, 1e9}));
  const uint32_t kind = random.below(2) * random.below(6);
  body.shapes = shapesOfKind(kind, kind == 0 ? pick({1e-9, 1, 1e9}) : pick({2e-9, 1, 6e8}));
  body.set(BodyField::ownMass, pick({1e-24, 1, 1e24}));
  body.set(BodyField::restitution, pick({0, 1}));
  body.set(BodyField::type, static_cast<BodyType>(pick({0, 0, 0, 1, 2})));
  return body;
}

void expectFinite(World& world, uint32_t seed) {
  for (const View kind : {View::positions, View::velocities, View::angles}) {
    ASSERT_TRUE(std::ranges::all_of(view(world, kind), [](float value) { return std::isfinite(value); })) << seed;
  }
}

TEST(World, StaysFiniteAtEveryLimitAtOnce) {
  constexpr std::array kSteps{1e-300, 1e-20, 1e-6, kDt, 1e6};
  for (uint32_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    World world;
    Given settings;
    settings.set(WorldField::gravityY, seed % 2 == 0 ? -1e12 : 0);
    settings.set(WorldField::substeps, seed % 5 == 0 ? 64 : 1 + seed % 4);
    if (seed % 3 == 0) settings.setBounds(Bounds{-1, -1e9, 1e-9, Bounds::kOpen});
    ASSERT_FALSE(world.configure(settings).failed());
    std::vector<Id> ids(12);
    for (Id& id : ids) id = add(world, extremeBody(random));
    for (int step = 0; step < 40; ++step) {
      ASSERT_FALSE(world.applyForce(ids[random.below(12)], {1e30, -1e30}, Vec2{1e9, 0}).failed());
      ASSERT_FALSE(world.applyImpulse(ids[random.below(12)], {-1e30, 1}, Vec2{0, 1e9}).failed());
      ASSERT_FALSE(world.step(kSteps[random.below(kSteps.size())]).failed());
      expectFinite(world, seed);
    }
  }
}

}  // namespace
}  // namespace scree::testing
