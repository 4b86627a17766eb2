#include "geometry/separation.h"

#include "convex_support.h"

namespace scree::testing {
namespace {

constexpr uint32_t kSeparationSeeds = 5000;

/// An edge may stand in for two vertices that are this share farther apart.
constexpr double kEdgeForVerticesShare = 1e-4;

TEST(Separation, OfAPointIsItsSignedDistanceFromTheHull) {
  for (uint32_t seed = 0; seed < kSeparationSeeds; ++seed) {
    Placement place(seed);
    const TestConvex shape = place.anyShape(seed, {});
    const Vec2f point = narrow(place.point(place.anyOffset(0, 2)));
    const Separation found = separationOfPoint(shape.convex(), point);
    const double exact = ExactHull(shape.vertices, 0).distance(widen(point));
    ASSERT_NEAR(found.distance, exact, place.tolerance) << seed;
    ASSERT_NEAR(length(found.normal), 1, 1e-6) << seed;
    const Vec2 normal = widen(found.normal);
    ASSERT_NEAR(dot(widen(point), normal) - (shape.extent(normal) - shape.radius), exact, place.tolerance) << seed;
  }
}

TEST(Separation, IsExactForOverlappingOrRoundShapesAndElseALowerBound) {
  uint32_t overlapping = 0;
  for (uint32_t seed = 0; seed < kSeparationSeeds; ++seed) {
    const ConvexPair pair(seed);
    const auto& [place, a, b] = pair;
    const double exact = exactSeparation(a, b);
    const double found = separationOf(a.convex(), b.convex(), kInfinity).distance;
    ASSERT_LE(found, exact + place.tolerance) << pair;
    const bool isExact = exact < 0 || a.radius + b.radius > 0;
    const double shortfall = kEdgeForVerticesShare * std::max(exact + a.radius + b.radius, 0.0);
    ASSERT_GE(found, (isExact ? exact - shortfall : 0) - place.tolerance) << pair;
    overlapping += exact < 0 ? 1 : 0;
  }
  EXPECT_GT(overlapping, kSeparationSeeds / 4);
  EXPECT_LT(overlapping, kSeparationSeeds * 3 / 4);
}

TEST(Separation, NormalIsAnAxisWithThatSeparation) {
  for (uint32_t seed = 0; seed < kSeparationSeeds; ++seed) {
    const ConvexPair pair(seed);
    const auto& [place, a, b] = pair;
    const Separation found = separationOf(a.convex(), b.convex(), kInfinity);
    ASSERT_NEAR(length(found.normal), 1, 1e-6) << pair;
    ASSERT_NEAR(separationAlong(a, b, widen(found.normal)), found.distance, place.tolerance) << pair;
  }
}

TEST(Separation, NamesTheFeaturesThatGiveTheNormal) {
  for (uint32_t seed = 0; seed < kSeparationSeeds; ++seed) {
    const ConvexPair pair(seed);
    const auto& [place, a, b] = pair;
    const Separation found = separationOf(a.convex(), b.convex(), kInfinity);
    const auto edgeOf = [](const TestConvex& shape, uint32_t i) {
      return shape.vertices.at((i + 1) % shape.count()) - shape.vertices.at(i);
    };
    Vec2 expected = b.vertices.at(found.onB) - a.vertices.at(found.onA);
    if (found.face == Separation::Face::ofA) expected = -leftOf(edgeOf(a, found.onA));
    if (found.face == Separation::Face::ofB) expected = leftOf(edgeOf(b, found.onB));
    ASSERT_LT(length(widen(found.normal) - expected / length(expected)), 1e-6) << pair;
  }
}

TEST(Separation, StopsEarlyOnlyPastTheReach) {
  for (uint32_t seed = 0; seed < kSeparationSeeds; ++seed) {
    ConvexPair pair(seed);
    auto& [place, a, b] = pair;
    const float reach = place.random.between(0, 0.5 * place.scale);
    const float found = separationOf(a.convex(), b.convex(), reach).distance;
    ASSERT_LE(found, exactSeparation(a, b) + place.tolerance) << pair;
    const float unlimited = separationOf(a.convex(), b.convex(), kInfinity).distance;
    ASSERT_GE(found, std::min(unlimited, reach) - place.tolerance) << pair;
  }
}

TEST(Separation, BiasKeepsTheEdgeOfTheFirstShape) {
  for (uint32_t seed = 0; seed < 500; ++seed) {
    Placement place(seed);
    // A narrow box under a wide one whose bottom is tilted. That edge is the better axis, by 0.8 times the slope.
    const double slope = place.random.between(0.001, 0.01);
    const TestConvex a = place.box({-0.2, -1}, {0.2, 0});
    const TestConvex b = place.shape({{-1, -0.05 - slope}, {1, -0.05 + slope}, {1, 1}, {-1, 1}});
    const auto faceWith = [&](double bias) {
      return separationOf(a.convex(), b.convex(), kInfinity, static_cast<float>(bias * place.scale)).face;
    };
    ASSERT_EQ(faceWith(0.7 * slope), Separation::Face::ofB) << seed;
    ASSERT_EQ(faceWith(0.9 * slope), Separation::Face::ofA) << seed;
  }
}

TEST(Separation, CollinearCapsulesMeetEndToEnd) {
  for (uint32_t seed = 0; seed < 2000; ++seed) {
    Placement place(seed);
    const double between = place.random.between(0.05, 1);
    const TestConvex a = place.shape({{-1, 0}, {0, 0}}, 0.2);
    const TestConvex b = place.shape({{between, 0}, {between + 2, 0}}, 0.3);
    const Separation found = separationOf(a.convex(), b.convex(), kInfinity);
    ASSERT_NEAR(found.distance, (between - 0.5) * place.scale, place.tolerance) << a << b;
    ASSERT_LT(length(widen(found.normal) - place.direction({1, 0})), 1e-4) << a << b;
  }
}

TEST(Separation, ShapeOnItselfHasAUnitNormalAndItsWidthAsDepth) {
  for (uint32_t seed = 0; seed < 500; ++seed) {
    Placement place(seed);
    const TestConvex shape = place.anyShape(seed, {});
    const Separation found = separationOf(shape.convex(), shape.convex(), kInfinity);
    ASSERT_NEAR(found.distance, exactSeparation(shape, shape), place.tolerance) << shape;
    ASSERT_NEAR(length(found.normal), 1, 1e-6) << shape;
    ASSERT_NEAR(separationAlong(shape, shape, widen(found.normal)), found.distance, place.tolerance) << shape;
  }
}

}  // namespace
}  // namespace scree::testing
