// Frozen. It holds the records of format 1, and writes format 2 as that first was, with its own copies of the tags and
// of the order of the fields: so no change to the engine reaches it, and what is added later takes its default.
#include "snapshot/format1.h"

#include "archive/fields.h"

namespace scree {
namespace format1 {
namespace {

struct Options {
  double gravityX, gravityY, minX, minY, maxX, maxY;
  /// -1 if it follows from gravity.
  double restitutionThreshold;
  double fixedStep, groundElevation;
  uint32_t substeps, sleep;
  /// For each layer, bit masks of layers.
  std::array<uint32_t, 32> ignored, overlapped;
};

struct Clocks {
  double unsimulated, sinceSleepCheck;
  float substep;
  /// Steps, steps since the sort, and bodies since the sort.
  std::array<uint32_t, 3> counters;
};

/// Followed by: Traits, unless they are those of the body before; the index of the next in its island's ring, if it is
/// asleep; a Compound, unless it has a radius; and three heights, if its traits have the flag.
struct Body {
  enum Flag : uint8_t { newTraits = 1, asleep = 2, unknown = 4 };

  double radius;
  uint32_t index, tag;
  uint16_t flags, sleepTime;
  std::array<float, 3> pose, previousPose, velocity;
};

struct Traits {
  enum Flag : uint8_t { ownMass = 1, fixedRotation = 2, sensor = 4, events = 8, heights = 16, unknown = 32 };

  double massOrDensity, friction, restitution, damping, spinDamping, gravityScale;
  /// Of the circle, for a body with a radius.
  double shapeAngle;
  uint16_t type, layer;
  uint32_t flags;

  [[nodiscard]] double bit(Flag flag) const { return (flags & flag) != 0 ? 1 : 0; }
};

/// Followed by `length` doubles. Each shape among them is [kind, x, y, angle, first, second], where the last two are
///   0 circle: radius, 0      1 box: width, height      2 capsule: length, radius
///   3 polygon: the lengths of two lists that follow, the outline and its convex pieces
///   4 tiles: columns, rows. The size of a tile follows, and then the cells as the bits of 32-bit numbers.
struct Compound {
  float originX, originY;
  uint32_t length;
};

struct Link {
  std::array<double, 2> anchorA, anchorB, point;
  double length, minLength, maxLength, hertz, dampingRatio, breakForce;
  /// Indices; b is 2^32 - 1 for the point.
  uint32_t index, a, b, collide;
  std::array<float, 4> impulsesAndForce;
};

static_assert(sizeof(Options) == 336 && sizeof(Clocks) == 32 && sizeof(Body) == 56 && sizeof(Traits) == 64 &&
              sizeof(Link) == 128);

// The sizes of the records that format 2 took over as they were, in bytes.
constexpr uint32_t kIndexSize = 4;
constexpr uint32_t kCircleContactSize = 16;
constexpr uint32_t kConvexContactSize = 48;
constexpr uint32_t kSleepingContactSize = 64;
constexpr uint32_t kAreaSize = 16;
constexpr uint32_t kForceSize = 12;
constexpr uint32_t kOpenPairSize = 32;
constexpr uint32_t kReportSize = 36;

using BodyValues = std::array<double, 22>;
using ShapeValues = std::array<double, 12>;
using LinkValues = std::array<double, 15>;

double nullIfAbsent(double value) { return value == -0x1p100 ? kNull : value; }

class Upgrade {
 public:
  Upgrade(ArchiveReader& in, ArchiveWriter& out) : in_(in), out_(out) {}

  void run() {
    const auto o = in_.take<Options>();
    const auto clocks = in_.take<Clocks>();
    out_.section("RULE", [&] {
      out_.putHead<std::array<uint32_t, 2>>(o.ignored.size());
      for (size_t layer = 0; layer < o.ignored.size(); ++layer)
        out_.put(std::array{o.ignored[layer], o.overlapped[layer]});
    });
    out_.section("CLCK", [&] { out_.putOne(clocks.unsimulated); });
    out_.section("STEP", [&] { out_.putOne(clocks.counters); });
    out_.section("BODY", [&] { bodies(); });
    out_.section("LINK", [&] { links(); });
    out_.section("CONT", [&] {
      out_.putOne(clocks.substep);
      copyList(kCircleContactSize);
      copyList(kConvexContactSize);
    });
    out_.section("REST", [&] { copyList(kSleepingContactSize); });
    out_.section("SLEP", [&] {
      out_.putOne(clocks.sinceSleepCheck);
      out_.putList<uint32_t>(rings_);
      copyList(kAreaSize);
    });
    out_.section("FORC", [&] {
      for (int column = 0; column < 3; ++column) {
        out_.putOne(in_.take<uint32_t>());
        copyList(kForceSize);
      }
    });
    out_.section("PAIR", [&] { copyList(kOpenPairSize); });
    const std::array<double, 12> options{o.gravityX,
                                         o.gravityY,
                                         o.minX,
                                         o.minY,
                                         o.maxX,
                                         o.maxY,
                                         1.0 * in_.take<uint32_t>(),
                                         1.0 * o.substeps,
                                         o.sleep != 0 ? 1.0 : 0.0,
                                         o.restitutionThreshold == -1 ? kNull : o.restitutionThreshold,
                                         o.fixedStep,
                                         o.groundElevation};
    out_.section("OPTS", [&] { FieldWriter(out_, options.size()).putValues(options.data()); });
    out_.section("RPRT", [&] { copyList(kReportSize); });
  }

 private:
  /// A list is a count and its records.
  std::span<const std::byte> copyList(uint32_t recordSize) {
    const auto count = in_.take<uint32_t>();
    const std::byte* const records = in_.takeBytes(uint64_t{count} * recordSize);
    const std::span bytes(records, records != nullptr ? size_t{count} * recordSize : 0);
    out_.put(ListHead{count, recordSize});
    out_.putAll(bytes);
    return bytes;
  }

  void bodies() {
    lives_ = copyList(kIndexSize);
    copyList(kIndexSize);
    FieldWriter optionFields(out_, BodyValues().size());
    FieldWriter shapeFields(out_, ShapeValues().size());
    const auto count = in_.take<uint32_t>();
    out_.putHead<Body>(count);
    Traits traits{};
    for (uint32_t i = 0; i < count && in_.isWell(); ++i) {
      auto body = in_.take<Body>();
      if ((body.flags & Body::newTraits) != 0) traits = in_.take<Traits>();
      in_.require(body.flags < Body::unknown && traits.flags < Traits::unknown);
      body.flags = (body.flags & Body::asleep) != 0 ? 1 : 0;
      if (body.flags != 0) in_.requireRoom(rings_.push(in_.take<uint32_t>()));
      Compound compound{body.pose[0], body.pose[1], 0};
      shapes_.clear();
      if (body.radius == 0) {
        compound = in_.take<Compound>();
        in_.takeInto(shapes_, compound.length);
      } else if (traits.shapeAngle != 0) {
        in_.requireRoom(
            shapes_.append(std::array{0.0, 0.0, 0.0, traits.shapeAngle, std::exchange(body.radius, 0), 0.0}));
      }
      out_.put(body);
      optionFields.putValues(optionsOf(traits).data());
      if (body.radius != 0) continue;
      compound.length = forEachShape([](const ShapeValues&, std::span<const double>, std::span<const double>) {});
      out_.put(compound);
      forEachShape([&](const ShapeValues& values, std::span<const double> points, std::span<const double> words) {
        shapeFields.putValues(values.data());
        out_.put(std::array{static_cast<uint32_t>(points.size() / 2), static_cast<uint32_t>(words.size())});
        out_.putAll(points);
        for (const double word : words) out_.put(wholeOf(word));
      });
    }
  }

  BodyValues optionsOf(const Traits& t) {
    std::array heights{kNull, kNull, kNull};
    for (double& height : heights) height = t.bit(Traits::heights) != 0 ? nullIfAbsent(in_.take<double>()) : kNull;
    const bool hasMass = t.bit(Traits::ownMass) != 0;
    return {1.0 * t.type,
            0,
            0,
            0,
            0,
            0,
            0,
            hasMass ? 1 : t.massOrDensity,
            hasMass ? t.massOrDensity : 0,
            t.friction,
            t.restitution,
            t.damping,
            t.spinDamping,
            t.gravityScale,
            t.bit(Traits::fixedRotation),
            1.0 * t.layer,
            t.bit(Traits::sensor),
            t.bit(Traits::events),
            0,
            heights[0],
            heights[1],
            heights[2]};
  }

  uint32_t wholeOf(double value) {
    return in_.require(value >= 0 && value <= UINT32_MAX && value == std::floor(value)) ? static_cast<uint32_t>(value)
                                                                                        : 0;
  }

  /// Returns how many they are.
  uint32_t forEachShape(
      Callback<void(const ShapeValues&, std::span<const double> points, std::span<const double> words)> visit) {
    std::span<const double> rest = shapes_;
    const auto take = [&](double length) {
      const size_t count = in_.require(wholeOf(length) <= rest.size()) ? wholeOf(length) : 0;
      return std::exchange(rest, rest.subspan(count)).first(count);
    };
    uint32_t count = 0;
    for (; !rest.empty() && in_.require(rest.size() >= 6); ++count) {
      const std::span head = take(6);
      const auto [kind, first, second] = std::array{head[0], head[4], head[5]};
      ShapeValues v{kind, head[1], head[2], head[3]};
      std::span<const double> points;
      std::span<const double> words;
      if (kind == 0) {
        v[4] = first;
      } else if (kind == 3) {
        points = take(2.0 * wholeOf(first / 2));
        words = take(second);
      } else if (kind == 4 && in_.require(!rest.empty())) {
        std::ranges::copy(std::array{take(1)[0], first, second}, &v[9]);
        words = take(std::ceil(first * second / 32));
      } else if (in_.require(kind == 1 || kind == 2)) {
        std::ranges::copy(std::array{first, second}, &v[kind == 1 ? 5 : 7]);
      }
      visit(v, points, words);
    }
    return count;
  }

  /// generation * 2^22 + index + 1, where a life is twice the generation, plus 1 while it is taken.
  double idOf(uint32_t index) {
    if (!in_.require(index < lives_.size() / kIndexSize)) return 0;
    const uint32_t generation = ArchiveReader(lives_.subspan(size_t{index} * kIndexSize)).take<uint32_t>() / 2;
    return generation * 0x1p22 + index + 1;
  }

  void links() {
    copyList(kIndexSize);
    copyList(kIndexSize);
    FieldWriter fields(out_, LinkValues().size());
    const auto count = in_.take<uint32_t>();
    out_.put(ListHead{count, sizeof(Link::index) + sizeof(Link::impulsesAndForce)});
    for (uint32_t i = 0; i < count && in_.isWell(); ++i) {
      const auto r = in_.take<Link>();
      out_.put(r.index);
      out_.put(r.impulsesAndForce);
      const LinkValues values{idOf(r.a),
                              r.b == UINT32_MAX ? 0 : idOf(r.b),
                              r.point[0],
                              r.point[1],
                              r.anchorA[0],
                              r.anchorA[1],
                              r.anchorB[0],
                              r.anchorB[1],
                              nullIfAbsent(r.length),
                              nullIfAbsent(r.minLength),
                              nullIfAbsent(r.maxLength),
                              r.hertz,
                              r.dampingRatio,
                              r.breakForce,
                              1.0 * r.collide};
      fields.putValues(values.data());
    }
  }

  ArchiveReader& in_;
  ArchiveWriter& out_;
  /// Of the bodies' ids.
  std::span<const std::byte> lives_;
  List<uint32_t> rings_;
  List<double> shapes_;
};

}  // namespace
}  // namespace format1

void upgradeFormat1(ArchiveReader& in, ArchiveWriter& out) { format1::Upgrade(in, out).run(); }

}  // namespace scree
