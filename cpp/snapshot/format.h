// Version 1 of the snapshot format, which docs/snapshots.md describes. These records are the format: they belong to no
// other code, and never change. All are little-endian, without padding.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace scree::format {

static_assert(std::endian::native == std::endian::little);

constexpr std::array<char, 4> kMagic{'s', 'c', 'r', '2'};
constexpr uint32_t kVersion = 1;

struct Header {
  std::array<char, 4> magic;
  uint32_t version;
  /// Of the whole snapshot.
  uint32_t length;
  /// Over the 32-bit words after the header: their sum, and the sum of those running sums, modulo 2^32.
  std::array<uint32_t, 2> checksum;
};

struct Options {
  double gravityX, gravityY;
  double minX, minY, maxX, maxY;
  /// -1 if it follows from gravity.
  double restitutionThreshold;
  double fixedStep, groundElevation;
  uint32_t substeps, sleep;
  /// For each layer, bit masks of layers.
  std::array<uint32_t, 32> ignored, overlapped;
};

struct Clocks {
  /// Seconds.
  double unsimulated, sinceSleepCheck;
  /// That the stored impulses are for.
  float substep;
  uint32_t steps, stepsSinceSort, bodiesSinceSort;
};

/// Followed by: Traits, unless they are those of the body before; the index of the next in its island's ring, if it is
/// asleep; a CompoundShape, unless it has a radius; and Heights, if its traits have the flag.
struct Body {
  enum Flag : uint8_t { newTraits = 1, asleep = 2, unknown = 4 };

  /// Of a body that is one centred circle; else 0.
  double radius;
  uint32_t index, tag;
  uint16_t flags;
  /// The checks in a row that have found it calm, plus 8 times its least speed in them, in 16ths of the limit.
  uint16_t sleepTime;
  /// x and y of the centre of mass, and the angle: now, and before the last step.
  std::array<float, 3> pose, previousPose;
  std::array<float, 3> velocity;
};

struct Traits {
  enum Flag : uint8_t { ownMass = 1, fixedRotation = 2, sensor = 4, events = 8, heights = 16, unknown = 32 };

  double massOrDensity, friction, restitution, damping, spinDamping, gravityScale;
  /// Of the circle, for a body with a radius.
  double shapeAngle;
  /// 0 dynamic, 1 kinematic, 2 static.
  uint16_t type, layer;
  uint32_t flags;
};

/// Followed by its shapes.
struct CompoundShape {
  float originX, originY;
  /// How many doubles.
  uint32_t shapeLength;
};

/// For a number that is absent.
constexpr double kAbsent = -0x1p100;

struct Heights {
  double elevation, maxStep, maxDrop;
};

struct Link {
  std::array<double, 2> anchorA, anchorB, point;
  double length, minLength, maxLength, hertz, dampingRatio, breakForce;
  /// Indices; b is 2^32 - 1 for the point.
  uint32_t index, a, b;
  uint32_t collide;
  /// Along, across, and against its stops.
  std::array<float, 3> impulses;
  float force;
};

/// Bodies are named by their place in the snapshot. 2^32 - 5 and the next three are the bounds at +x, +y, -x and -y,
/// and 2^32 - 1 is a cliff.
struct CircleContact {
  uint32_t a, b;
  float normalImpulse, tangentImpulse;
};

struct ConvexContact {
  uint32_t a, b, childA, childB;
  /// 0 in a sleeping contact between circles.
  uint32_t pointCount;
  float normalX, normalY;
  std::array<float, 2> arms, normalImpulses;
  float tangentImpulse;
};

/// Its impulses are per second.
struct SleepingContact {
  ConvexContact contact;
  float x, y, separation, impulse;
};

struct Load {
  float x, y, torque;
};

struct Area {
  float minX, minY, maxX, maxY;
};

/// A pair that has had its 'begin'. Either body may have gone.
struct OpenPair {
  uint64_t a, b;
  int32_t tagA, tagB;
  uint32_t sensor, unused;
};

/// What contacts() gives. Bodies are named by index, and the bounds by 2^32 - 1.
struct ContactResult {
  uint32_t a, b, sensor;
  float x, y, normalX, normalY, depth, impulse;
};

static_assert(sizeof(Header) == 20 && sizeof(Options) == 336 && sizeof(Clocks) == 32 && sizeof(Body) == 56 &&
              sizeof(Traits) == 64 && sizeof(Link) == 128 && sizeof(SleepingContact) == 64 && sizeof(OpenPair) == 32 &&
              sizeof(ContactResult) == 36);

}  // namespace scree::format
