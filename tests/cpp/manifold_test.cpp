#include "geometry/manifold.h"

#include "convex_support.h"

namespace scree::testing {
namespace {

constexpr uint32_t kManifoldSeeds = 5000;

Manifold manifoldBetween(const TestConvex& a, const TestConvex& b) {
  return manifoldOf(a.convex(), b.convex(), separationOf(a.convex(), b.convex(), kInfinity));
}

/// b, moved along a line from a until their separation is `target`.
TestConvex movedToSeparation(const TestConvex& a, const TestConvex& b, Vec2 farAway, double target) {
  const double fraction = ExactHull::difference(a, b).firstWithin(target, farAway, -farAway).value_or(1);
  std::vector<Vec2> vertices = b.vertices;
  for (Vec2& vertex : vertices) vertex = vertex + farAway * (1 - fraction);
  return TestConvex(vertices, b.radius);
}

/// Two shapes that overlap a little, as those in contact do.
ConvexPair shallowPair(uint32_t seed) {
  ConvexPair pair(seed);
  Placement& place = pair.place;
  const TestConvex concentric = place.anyShape(seed / kConvexKinds, {});
  const double depth = place.random.between(0.0005, 0.02) * place.scale;
  pair.b = movedToSeparation(pair.a, concentric, place.anyDirection() * (4 * place.scale), -depth);
  return pair;
}

/// Where a shape is round, an edge still gives the normal for a vertex up to this many radians past its end.
constexpr double kEdgeNormalOverrun = 0.015;

bool hasVertexJustPastAnEdge(const TestConvex& incident, const TestConvex& reference) {
  if (incident.radius + reference.radius == 0 || incident.count() == 1 || reference.count() == 1) return false;
  for (uint32_t i = 0; i < reference.count(); ++i) {
    const Vec2 start = reference.vertices[i];
    const Vec2 edge = reference.vertices[(i + 1) % reference.count()] - start;
    for (const Vec2 vertex : incident.vertices) {
      const double past = std::max(-dot(vertex - start, edge), dot(vertex - start - edge, edge));
      const double height = cross(vertex - start, edge);
      if (past > 0 && past < kEdgeNormalOverrun * height &&
          height < (incident.radius + reference.radius) * length(edge))
        return true;
    }
  }
  return false;
}

bool isInOverrun(const ConvexPair& pair) {
  return hasVertexJustPastAnEdge(pair.a, pair.b) || hasVertexJustPastAnEdge(pair.b, pair.a);
}

void expectManifoldPoint(const Placement& place, const Manifold::Point& point, Vec2 local, double separation) {
  EXPECT_LT(length(widen(point.at) - place.point(local)), place.tolerance);
  EXPECT_NEAR(point.separation, separation * place.scale, place.tolerance);
}

TEST(Manifold, HasOrderedPointsNoDeeperThanTheShapes) {
  for (uint32_t seed = 0; seed < kManifoldSeeds; ++seed) {
    const ConvexPair pair(seed);
    const auto& [place, a, b] = pair;
    const Manifold manifold = manifoldBetween(a, b);
    const Vec2 normal = widen(manifold.normal);
    ASSERT_TRUE(manifold.count == 1 || (manifold.count == 2 && a.count() > 1 && b.count() > 1)) << pair;
    ASSERT_NEAR(length(normal), 1, 1e-6) << pair;
    for (const Manifold::Point& point : std::span(manifold.points.data(), manifold.count))
      ASSERT_GE(point.separation, separationAlong(a, b, normal) - place.tolerance) << pair;
    const Vec2 firstToLast = widen(manifold.points[manifold.count - 1].at) - widen(manifold.points[0].at);
    ASSERT_GE(cross(normal, firstToLast), -place.tolerance) << pair;
  }
}

TEST(Manifold, OfAShallowOverlapHasItsDepthAndNormal) {
  for (uint32_t seed = 0; seed < kManifoldSeeds; ++seed) {
    const ConvexPair pair = shallowPair(seed);
    const auto& [place, a, b] = pair;
    const Manifold manifold = manifoldBetween(a, b);
    const double exact = exactSeparation(a, b);
    const double tolerance = place.tolerance + (1 - std::cos(kEdgeNormalOverrun)) * (a.radius + b.radius);
    ASSERT_NEAR(separationAlong(a, b, widen(manifold.normal)), exact, tolerance) << pair;
    ASSERT_NEAR(manifold.summary().separation, exact, isInOverrun(pair) ? tolerance : place.tolerance) << pair;
  }
}

// The edge gives the normal. Clipped at the corner, the capsule's axis would be far above its end.
TEST(Manifold, SteepCapsuleJustPastACornerHasItsDepth) {
  const TestConvex box({{-10, -10}, {0, -10}, {0, 0}, {-10, 0}});
  const TestConvex capsule({{0.01, 0.9}, {-0.09, 5.9}}, 1);
  EXPECT_NEAR(manifoldBetween(box, capsule).summary().separation, std::hypot(0.01, 0.9) - 1, 1e-3);
}

TEST(Manifold, PointsOfAShallowOverlapLieMidwayBetweenTheSurfaces) {
  for (uint32_t seed = 0; seed < kManifoldSeeds; ++seed) {
    const ConvexPair pair = shallowPair(seed);
    const auto& [place, a, b] = pair;
    const Manifold manifold = manifoldBetween(a, b);
    for (const Manifold::Point& point : std::span(manifold.points.data(), manifold.count)) {
      if (point.separation > 0) continue;
      const double tolerance = place.tolerance + (isInOverrun(pair) ? kEdgeNormalOverrun * (a.radius + b.radius) : 0);
      const Vec2 half = widen(manifold.normal) * (0.5 * point.separation);
      const double fromA = ExactHull(a).distance(widen(point.at) - half);
      const double fromB = ExactHull(b).distance(widen(point.at) + half);
      ASSERT_LE(std::max(fromA, fromB), tolerance) << pair;
      // A capsule's point is one radius from its axis along the contact normal, and so inside it if it is tilted.
      ASSERT_GE(fromA, (a.count() == 2 ? exactSeparation(a, b) : 0) - tolerance) << pair;
      ASSERT_GE(fromB, (b.count() == 2 ? exactSeparation(a, b) : 0) - tolerance) << pair;
    }
  }
}

TEST(Manifold, ParallelFacesTouchAtTheEndsOfTheirCommonPart) {
  for (uint32_t seed = 0; seed < 1000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Placement place(seed);
    const double left = place.random.between(-2, 0.5);
    const double right = std::max(left, -1.0) + place.random.between(0.4, 3);
    const double gap = place.random.between(-0.05, 0.05);
    const TestConvex below = place.box({-1, -1}, {1, 0});
    const TestConvex above = seed % 2 == 0 ? place.box({left, gap}, {right, 1})
                                           : place.shape({{left, gap + 0.25}, {right, gap + 0.25}}, 0.25);
    const Manifold up = manifoldBetween(below, above);
    const Manifold down = manifoldBetween(above, below);
    ASSERT_EQ(up.count, 2U);
    ASSERT_EQ(down.count, 2U);
    EXPECT_LT(length(widen(up.normal) - place.direction({0, 1})), 1e-5);
    EXPECT_LT(length(widen(down.normal) - place.direction({0, -1})), 1e-5);
    for (uint32_t i = 0; i < 2; ++i) {
      const Vec2 expected{i == 0 ? std::min(right, 1.0) : std::max(left, -1.0), gap / 2};
      expectManifoldPoint(place, up.points[i], expected, gap);
      expectManifoldPoint(place, down.points[1 - i], expected, gap);
    }
  }
}

TEST(Manifold, TiltedFaceHasASeparationForEachEnd) {
  for (uint32_t seed = 0; seed < 1000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Placement place(seed);
    const double low = place.random.between(-0.05, 0.05);
    const double slope = place.random.between(0.01, 0.2);
    // The raised end may overhang the floor, and is then clipped to it.
    const double end = place.random.between(0.5, 2);
    const TestConvex floor = place.box({-1, -1}, {1, 0});
    const TestConvex tilted = place.shape({{0, low}, {end, low + slope * end}, {end, 1}, {end / 2, 1.5}, {0, 1}});
    const Manifold manifold = manifoldBetween(floor, tilted);
    ASSERT_EQ(manifold.count, 2U);
    const double clipped = std::min(end, 1.0);
    const double high = low + slope * clipped;
    expectManifoldPoint(place, manifold.points[0], {clipped, high / 2}, high);
    expectManifoldPoint(place, manifold.points[1], {0, low / 2}, low);
  }
}

TEST(Manifold, WithAWallHasTheShapesDeepestPoint) {
  for (uint32_t seed = 0; seed < kManifoldSeeds; ++seed) {
    Placement place(seed);
    const TestConvex shape = place.anyShape(seed, {});
    const Vec2 normal = widen(narrow(place.anyDirection()));
    const auto limit = static_cast<float>(shape.extent(normal) + place.scale * place.random.between(-0.2, 0.2));
    const Manifold manifold = manifoldWithWall(shape.convex(), narrow(normal), limit);
    ASSERT_EQ(manifold.count, std::min(shape.count(), 2U)) << seed;
    ASSERT_EQ(manifold.normal, narrow(normal)) << seed;
    ASSERT_NEAR(manifold.summary().separation, limit - shape.extent(normal), place.tolerance) << seed;
    for (const Manifold::Point& point : std::span(manifold.points.data(), manifold.count)) {
      ASSERT_NEAR(dot(widen(point.at), normal) + 0.5 * point.separation, limit, place.tolerance) << seed;
      const Vec2 onHull = widen(point.at) - normal * (0.5 * point.separation + shape.radius);
      ASSERT_NEAR(ExactHull(shape.vertices, 0).distance(onHull), 0, place.tolerance) << seed;
    }
    ASSERT_GE(cross(normal, widen(manifold.points[manifold.count - 1].at - manifold.points[0].at)), -place.tolerance)
        << seed;
  }
}

TEST(Manifold, BoxGrazesTheNextBlockOfAFloorOnlyWithinTheSlop) {
  constexpr double kSlop = 0.01;
  for (uint32_t seed = 0; seed < 1000; ++seed) {
    Placement place(seed);
    const bool isWithinSlop = seed % 2 == 0;
    const double sunk = kSlop * (isWithinSlop ? place.random.between(0.1, 0.9) : place.random.between(1.1, 20));
    const TestConvex block = place.box({0, -1}, {1, 0});
    const TestConvex box = place.box({-1, -sunk}, {place.random.between(-kSlop, 0), 1});
    const auto slop = static_cast<float>(kSlop * place.scale);
    ASSERT_EQ(isCornerGraze(box.convex(), block.convex(), manifoldBetween(box, block), slop), isWithinSlop) << seed;

    // A spike has one point of contact too, but in the middle of a face.
    const TestConvex spike = place.shape({{0.5, -sunk / 100}, {0.7, 1}, {0.3, 1}});
    ASSERT_FALSE(isCornerGraze(spike.convex(), block.convex(), manifoldBetween(spike, block), slop)) << seed;
  }
}

TEST(Manifold, OfCirclesLiesAlongTheLineOfCentres) {
  for (uint32_t seed = 0; seed < 500; ++seed) {
    Placement place(seed);
    std::array<std::array<Disc, kLanes>, 2> discs{};
    for (auto& four : discs) {
      for (Disc& disc : four) {
        const Vec2f centre = narrow(place.point(place.anyOffset(0, 1)));
        disc = Disc{centre.x, centre.y, 0, place.random.between(0.1 * place.scale, place.scale)};
      }
    }
    auto& [a, b] = discs;
    b[seed % kLanes] = a[seed % kLanes];
    const std::array<uint32_t, kLanes> lanes{0, 1, 2, 3};
    const CircleManifolds found =
        collideCircles(gather(a.data(), lanes.data()), gather(b.data(), lanes.data()), lanes.data(), lanes.data());
    for (const uint32_t lane : lanes) {
      const Vec2 between = widen(centreOf(b[lane])) - widen(centreOf(a[lane]));
      const Vec2 normal{found.normalX[lane], found.normalY[lane]};
      ASSERT_NEAR(length(normal), 1, 1e-6) << seed;
      ASSERT_LT(length(normal * length(between) - between), place.tolerance) << seed;
      ASSERT_NEAR(found.separation[lane], length(between) - a[lane][kRadiusLane] - b[lane][kRadiusLane],
                  place.tolerance)
          << seed;
    }
  }
}

}  // namespace
}  // namespace scree::testing
