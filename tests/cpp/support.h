#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <random>
#include <vector>

#include "core/memory.h"
#include "world/world.h"

namespace scree::testing {

constexpr double kDt = 1.0 / 60;

/// The same numbers on every platform, which the standard's distributions do not promise.
class Random {
 public:
  explicit Random(uint32_t seed) : bits_(seed) {}
  float between(double low, double high) {
    return static_cast<float>(low + (high - low) * 0x1p-32 * static_cast<double>(bits_()));
  }
  uint32_t below(size_t end) { return static_cast<uint32_t>(bits_() % end); }

 private:
  std::mt19937 bits_;
};

/// A definition that keeps its own shapes.
struct Definition : BodyChanges {
  std::vector<double> words;
};

inline Definition bodyAt(double x, double y, std::vector<double> shapes) {
  Definition body;
  body.x = x;
  body.y = y;
  body.words = std::move(shapes);
  return body;
}

inline Definition circleAt(double x, double y, double radius) { return bodyAt(x, y, {0, 0, 0, 0, radius, 0}); }

/// A circle, a box, a capsule, a triangle, a dart of two pieces, or an offset circle with a box; about 2 r across.
inline std::vector<double> shapesOfKind(uint32_t kind, double r) {
  switch (kind % 6) {
    case 0: return {0, 0, 0, 0, r, 0};
    case 1: return {1, 0, 0, 0, 1.6 * r, r};
    case 2: return {2, 0, 0, 0.5, r, r / 2};
    case 3: return {3, 0, 0, 0, 6, 4, -r, -r / 2, r, -r / 2, 0, r, 3, 0, 1, 2};
    case 4: return {3, 0, 0, 0, 8, 8, -r, -r, r, 0, -r, r, -r / 2, 0, 3, 0, 1, 3, 3, 1, 2, 3};
    default: return {0, r / 2, 0, 0, r / 2, 0, 1, -r / 2, 0, 0, r, r / 2};
  }
}

constexpr std::array kBroadPhases{BroadPhaseKind::grid, BroadPhaseKind::quadtree, BroadPhaseKind::bvh,
                                  BroadPhaseKind::brute};

inline Id add(World& world, Definition definition) {
  Id id = 0;
  definition.shapes = definition.words;
  EXPECT_FALSE(world.add(definition, id).failed());
  return id;
}

inline void run(World& world, int steps) {
  for (int step = 0; step < steps; ++step) ASSERT_FALSE(world.step(kDt).failed());
}

inline std::vector<float> view(World& world, View kind) {
  std::vector<float> values(size_t{world.ids().indexCount()} * World::viewWidth(kind));
  EXPECT_FALSE(world.readView(kind, 0, values.data()).failed());
  return values;
}

/// Bodies of every type and of mixed shape, size and material, some of them triggers or listeners, tumbling in a box.
inline std::vector<Id> fillBox(World& world, uint32_t seed, int count, BroadPhaseKind kind = BroadPhaseKind::grid) {
  SettingChanges settings;
  settings.gravityY = -10;
  settings.bounds = Bounds{0, 0, 30, 40};
  settings.broadPhase = kind;
  EXPECT_FALSE(world.configure(settings).failed());
  Random random(seed);
  std::vector<Id> ids;
  for (int i = 0; i < count; ++i) {
    const double radius = i % 50 == 0 ? 2.5 : random.between(0.2, 0.6);
    Definition body = bodyAt(0, 0, shapesOfKind(i % 2 == 0 ? 0 : random.below(6), radius));
    body.sensor = i % 37 == 36;
    body.events = i % 5 == 0;
    body.x = random.between(1, 29);
    body.y = random.between(1, 39);
    body.vx = random.between(-3, 3);
    body.restitution = i % 3 == 0 ? 0.6 : 0;
    if (i % 23 == 0) body.type = BodyType::fixed;
    if (i % 41 == 0) body.type = BodyType::kinematic;
    ids.push_back(add(world, body));
  }
  return ids;
}

/// While it lives, counts allocations and refuses those after the first `allowed`.
class AllocationWatch {
 public:
  explicit AllocationWatch(int allowed = INT32_MAX) {
    counted = 0;
    limit = allowed;
    setAllocationGate([](size_t /*bytes*/) { return ++counted <= limit; });
  }
  ~AllocationWatch() { setAllocationGate(nullptr); }

  static inline std::atomic<int> counted = 0;
  static inline int limit = 0;
};

}  // namespace scree::testing
