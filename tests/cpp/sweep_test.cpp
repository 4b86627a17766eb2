#include "geometry/sweep.h"

#include "convex_support.h"

namespace scree::testing {
namespace {

constexpr uint32_t kSweepSeeds = 3000;
/// In radians. Where an edge runs into a rounded corner, rounding by e can tilt the normal by sqrt(2 e).
constexpr double kSweepNormalError = 1e-3;

/// Whether a path's first contact with `hull` is as found, for some surface within `tolerance` of the true one.
::testing::AssertionResult isTimeOfImpact(std::optional<double> found, const ExactHull& hull, const Ray& path,
                                          double tolerance) {
  const double earliest = hull.firstWithin(tolerance, path.from, path.displacement).value_or(Bounds::kOpen);
  const double latest = hull.firstWithin(-tolerance, path.from, path.displacement).value_or(Bounds::kOpen);
  const double fraction = found.value_or(Bounds::kOpen);
  if (earliest <= fraction && fraction <= latest) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << fraction << " is not between " << earliest << " and " << latest;
}

/// From outside every shape around the frame's origin, roughly towards it. Some end before they get there.
Ray rayTowardsOrigin(Placement& place, double nearest, double farthest) {
  const Vec2 from = place.point(place.anyOffset(nearest, farthest));
  const Vec2 target = place.point(place.anyOffset(0, 1.5));
  return {from, (target - from) * double{place.random.between(0.6, 2)}};
}

TEST(Cast, DistanceAndContainmentFollowTheSurface) {
  for (uint32_t seed = 0; seed < kSweepSeeds; ++seed) {
    Placement place(seed);
    const TestConvex shape = place.anyShape(seed, {});
    const Vec2 point = place.point(place.anyOffset(0, 1.5));
    const double exact = ExactHull(shape).distance(point);
    ASSERT_NEAR(distanceTo(shape.convex(), point), std::max(exact, 0.0), 1e-12 * place.scale) << seed;
    ASSERT_EQ(contains(shape.convex(), point), exact <= 0) << seed;
    ASSERT_TRUE(contains(shape.convex(), shape.vertices.back())) << seed;
  }
}

TEST(Cast, RayOrCircleHitsWhereItFirstTouches) {
  uint32_t hits = 0;
  for (uint32_t seed = 0; seed < kSweepSeeds; ++seed) {
    Placement place(seed);
    const TestConvex shape = place.anyShape(seed, {});
    Ray ray = rayTowardsOrigin(place, 2.5, seed % 3 == 0 ? 1e4 : 5);
    ray.radius = seed % 2 == 0 ? 0 : place.random.between(0, place.scale);
    const std::optional<RayHit> hit = cast(shape.convex(), ray);
    const ExactHull grown(shape.vertices, shape.radius + ray.radius);
    ASSERT_TRUE(isTimeOfImpact(hit ? std::optional(hit->fraction) : std::nullopt, grown, ray, place.tolerance)) << seed;
    if (!hit) continue;
    ++hits;
    ASSERT_FALSE(hit->startsInside) << seed;
    ASSERT_NEAR(length(hit->normal), 1, 1e-6) << seed;
    // The point is on the surface, which lies wholly behind the normal, and the circle touches it there.
    ASSERT_NEAR(ExactHull(shape).distance(hit->point), 0, place.tolerance) << seed;
    ASSERT_NEAR(shape.extent(hit->normal), dot(hit->point, hit->normal), kSweepNormalError * place.scale) << seed;
    const Vec2 centre = ray.from + ray.displacement * hit->fraction;
    ASSERT_LT(length(hit->point + hit->normal * ray.radius - centre), place.tolerance) << seed;
  }
  EXPECT_GT(hits, kSweepSeeds / 4);
  EXPECT_LT(hits, kSweepSeeds * 3 / 4);
}

TEST(Cast, StartInsideHitsAtOnceOrIsIgnored) {
  for (uint32_t seed = 0; seed < kSweepSeeds; ++seed) {
    Placement place(seed);
    const TestConvex shape = place.anyShape(seed, {});
    const Ray ray{place.point(place.anyOffset(0, 1)), place.anyOffset(0.1, 5) * place.scale,
                  seed % 2 == 0 ? 0 : 0.3 * place.scale};
    const double distance = ExactHull(shape).distance(ray.from);
    if (distance > ray.radius - place.tolerance) continue;
    const RayHit hit = cast(shape.convex(), ray).value_or(RayHit{-1, {}, {}});
    ASSERT_EQ(hit.fraction, 0) << seed;
    ASSERT_EQ(hit.startsInside, distance < 0) << seed;
    const Vec2 expectedNormal =
        distance < 0 ? -ray.displacement / length(ray.displacement) : (ray.from - hit.point) / distance;
    ASSERT_LT(length(hit.normal - expectedNormal), 1e-6) << seed;
    ASSERT_NEAR(ExactHull(shape).distance(hit.point), std::min(distance, 0.0), place.tolerance) << seed;
    // With rounded corners it can hit, as cast.h says.
    if (shape.count() == 1 || shape.radius + ray.radius == 0) {
      ASSERT_FALSE(castFromOutside(shape.convex(), ray)) << seed;
    }
  }
}

TEST(Cast, RayThroughAVertexDoesNotSlipBetweenItsEdges) {
  for (uint32_t seed = 0; seed < kSweepSeeds; ++seed) {
    Placement place(seed);
    const TestConvex shape = place.anyShape(static_cast<uint32_t>(ConvexKind::box) + seed % 3, {});
    const Vec2 vertex = shape.vertices[place.random.below(shape.count())];
    const Vec2 inwards = place.point({}) - vertex;
    const std::optional<RayHit> hit = cast(shape.convex(), {vertex - inwards, inwards * 2.0});
    ASSERT_NEAR(hit.value_or(RayHit{}).fraction, 0.5, 1e-9) << seed;
  }
}

TEST(Cast, SlabsEnterABoxNoLaterThanTheRay) {
  for (uint32_t seed = 0; seed < kSweepSeeds; ++seed) {
    Placement place(seed);
    Box box = Box::none();
    for (int i = 0; i < 3; ++i) box = box.joined(Box::around(narrow(place.point(place.anyOffset(0.5, 1)))));
    Ray ray = rayTowardsOrigin(place, 0, 5);
    if (seed % 5 == 0) (seed % 2 == 0 ? ray.displacement.x : ray.displacement.y) = 0;
    ray.radius = seed % 3 == 0 ? 0.2 * place.scale : 0;
    const Vec2 low = widen(box.low()) - Vec2{ray.radius, ray.radius};
    const Vec2 high = widen(box.high()) + Vec2{ray.radius, ray.radius};
    const ExactHull grown({low, {high.x, low.y}, high, {low.x, high.y}}, 0);
    const auto entryAt = [&](double level) { return grown.firstWithin(level, ray.from, ray.displacement).value_or(1); };
    const double found = std::min(RaySlabs(ray).entry(box), 1.0F);
    ASSERT_LE(found, entryAt(0)) << seed;
    ASSERT_GE(found, entryAt(10 * place.tolerance) - 1e-9) << seed;
  }
}

TEST(Sweep, ShapeHitsWhereItFirstTouches) {
  uint32_t hits = 0;
  for (uint32_t seed = 0; seed < kSweepSeeds; ++seed) {
    Placement place(seed);
    const TestConvex obstacle = place.anyShape(seed, {});
    const Vec2 home = place.anyOffset(0, 2);
    const TestConvex mover = place.anyShape(seed / kConvexKinds, home);
    const Vec2 middle = place.point(home);
    const Ray path = rayTowardsOrigin(place, 3.5, seed % 3 == 0 ? 100 : 5);
    const double scale = seed % 2 == 0 ? 1 : place.random.between(0.5, 1);
    const Convex convex = mover.convex();
    const std::optional<SweepHit> hit =
        firstContact({convex, middle, scale, path.from - middle, path.displacement}, obstacle.convex());

    // The mover as it is swept, about its middle.
    std::vector<Vec2> vertices = mover.vertices;
    for (Vec2& vertex : vertices) vertex = (vertex - middle) * scale;
    const TestConvex swept(vertices, mover.radius * scale);
    ASSERT_TRUE(isTimeOfImpact(hit ? std::optional(hit->where.fraction) : std::nullopt,
                               ExactHull::difference(obstacle, swept), path, place.tolerance))
        << seed;
    if (!hit) continue;
    ++hits;
    // The point is on both surfaces, and the line through it across the normal separates them.
    const RayHit& where = hit->where;
    const Vec2 onMover = where.point - (path.from + path.displacement * where.fraction);
    ASSERT_NEAR(length(where.normal), 1, 1e-6) << seed;
    ASSERT_NEAR(ExactHull(obstacle).distance(where.point), 0, place.tolerance) << seed;
    ASSERT_NEAR(ExactHull(swept).distance(onMover), 0, place.tolerance) << seed;
    ASSERT_NEAR(obstacle.extent(where.normal), dot(where.point, where.normal), kSweepNormalError * place.scale) << seed;
    ASSERT_NEAR(swept.extent(-where.normal), -dot(onMover, where.normal), kSweepNormalError * place.scale) << seed;
  }
  EXPECT_GT(hits, kSweepSeeds / 4);
  EXPECT_LT(hits, kSweepSeeds * 9 / 10);
}

TEST(Sweep, TellsWhoseVertexHits) {
  for (uint32_t seed = 0; seed < 500; ++seed) {
    Placement place(seed);
    const double x = place.random.between(-0.9, 0.9);
    const double height = place.random.between(0.1, 1.9);
    const TestConvex slab = place.box({-1, -1}, {1, 0});
    const TestConvex spike = place.shape({{x, height}, {x + 1, height + 1}, {x - 1, height + 1}});
    for (const bool spikeMoves : {true, false}) {
      const Convex mover = (spikeMoves ? spike : slab).convex();
      const Vec2 displacement = place.direction({0, spikeMoves ? -2.0 : 2.0}) * place.scale;
      const SweepHit hit =
          firstContact({mover, {}, 1, {}, displacement}, (spikeMoves ? slab : spike).convex()).value_or(SweepHit{});
      ASSERT_NEAR(hit.where.fraction, height / 2, 1e-5) << seed;
      ASSERT_EQ(hit.isByOwnVertex, spikeMoves) << seed;
    }
  }
}

TEST(Sweep, SlideKeepsTheTangentAndLeansSlightlyAway) {
  for (uint32_t seed = 0; seed < 500; ++seed) {
    Placement place(seed);
    const Vec2 normal = place.anyDirection();
    const double along = place.random.between(-100, 100) * place.scale;
    const double into = place.random.between(0, 100) * place.scale;
    const Vec2 slid = slide(leftOf(normal) * along - normal * into, normal, place.scale);
    ASSERT_NEAR(dot(slid, leftOf(normal)), along, 1e-12 * place.scale) << seed;
    ASSERT_GT(dot(slid, normal), 0) << seed;
    ASSERT_LT(dot(slid, normal), 0.01 * std::min(std::abs(along), place.scale)) << seed;
  }
}

}  // namespace
}  // namespace scree::testing
