#include "snapshot/bytes.h"
#include "snapshot/snapshot.h"

namespace scree {
namespace {

constexpr uint32_t kTraitsFetchedAtOnce = 64;

/// The reader takes no other numbers.
float finite(float value) { return std::abs(value) <= std::numeric_limits<float>::max() ? value : 0; }

std::array<float, 3> firstThree(Float4 v) { return {v[0], v[1], v[2]}; }

uint32_t flagIf(bool holds, uint32_t flag) { return holds ? flag : 0; }

format::Traits recordOf(const BodyTraits& t, bool isCircleBody) {
  using Flag = format::Traits::Flag;
  const uint32_t flags = flagIf(t.hasOwnMass, Flag::ownMass) | flagIf(t.fixedRotation, Flag::fixedRotation) |
                         flagIf(t.sensor, Flag::sensor) | flagIf(t.events, Flag::events) |
                         flagIf(t.hasHeights, Flag::heights);
  return {t.massOrDensity,
          t.friction,
          t.restitution,
          t.damping,
          t.spinDamping,
          t.gravityScale,
          isCircleBody ? t.shapeAngle : 0,
          static_cast<uint16_t>(t.type),
          t.layer,
          flags};
}

/// Unlike ==, it tells 0 from -0.
bool haveSameBits(const format::Traits& a, const format::Traits& b) {
  using Words = std::array<uint64_t, sizeof a / sizeof(uint64_t)>;
  const auto wordsA = std::bit_cast<Words>(a);
  const auto wordsB = std::bit_cast<Words>(b);
  uint64_t difference = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < wordsA.size(); ++i) difference |= wordsA[i] ^ wordsB[i];
  return difference == 0;
}

format::ConvexContact recordOf(const ConvexContact& c) {
  return {c.a,
          c.b,
          c.childA,
          c.childB,
          c.pointCount,
          finite(c.normal.x),
          finite(c.normal.y),
          {finite(c.armsA[0]), finite(c.armsA[1])},
          {finite(c.normalImpulses[0]), finite(c.normalImpulses[1])},
          finite(c.tangentImpulse)};
}

}  // namespace

class Snapshot::Writer {
 public:
  Writer(World& world, List<std::byte>& bytes) : world_(world), bodies_(world.scene_.bodies), out_(bytes) {
    bytes.clear();
  }

  ByteWriter& out() { return out_; }

  /// What decides the future.
  void writeState() {
    writeOptions();
    writeIds(bodies_.ids());
    out_.put(bodies_.count());
    format::Traits lastTraits{};
    for (uint32_t slot = 0; slot < bodies_.count(); ++slot) {
      if (slot % kTraitsFetchedAtOnce == 0) fetchTraits(slot);
      writeBody(slot, lastTraits);
    }
    writeLinks();
    writeContacts();
    writeSleep();
    for (const ForceColumn* column : world_.forces_.pending()) {
      out_.put(column->begin());
      out_.putList<format::Load>([&] {
        for (uint32_t i = column->begin(); i < column->end(); ++i) out_.put(firstThree((*column)[i]));
      });
    }
    out_.putList<format::OpenPair>([&] {
      for (const ContactEvent& e : world_.events_.openPairs())
        out_.put(format::OpenPair{e.a, e.b, e.tagA, e.tagB, e.sensor ? 1U : 0U, 0});
    });
  }

  /// What does not.
  void writeExtras() {
    out_.put(static_cast<uint32_t>(world_.settings_.broadPhase));
    if (!world_.updateReport()) out_.fail();
    out_.putList<format::ContactResult>([&] {
      for (const ContactEvent& e : world_.report_.all()) {
        const std::optional<uint32_t> a = bodies_.ids().indexOf(e.a);
        const std::optional<uint32_t> b = e.b == 0 ? UINT32_MAX : bodies_.ids().indexOf(e.b);
        if (!a || !b) continue;
        out_.put(format::ContactResult{*a, *b, e.sensor ? 1U : 0U, finite(e.point.x), finite(e.point.y),
                                       finite(e.normal.x), finite(e.normal.y), finite(e.depth), finite(e.impulse)});
      }
    });
  }

 private:
  void writeOptions() {
    const Settings& s = world_.settings_;
    format::Options options{s.gravityX,
                            s.gravityY,
                            s.bounds.minX,
                            s.bounds.minY,
                            s.bounds.maxX,
                            s.bounds.maxY,
                            s.restitutionThreshold.value_or(-1),
                            s.fixedStep,
                            s.groundElevation,
                            s.substeps,
                            s.sleep ? 1U : 0U,
                            {},
                            {}};
    for (uint32_t layer = 0; layer < LayerRules::kLayers; ++layer) {
      options.ignored[layer] = world_.scene_.rules.ignoredBy(layer);
      options.overlapped[layer] = world_.scene_.rules.overlappedBy(layer);
    }
    out_.put(options);
    const uint32_t unsorted = std::min(world_.unsortedCount_ + world_.sleep_.wokenCount_, IdPool::kMaxIndices);
    out_.put(format::Clocks{world_.unsimulated_, world_.sleep_.sinceCheck_, world_.contacts_.previousH(),
                            world_.stepCount_, world_.stepsSinceSort_, unsorted});
  }

  void writeIds(const IdPool& ids) {
    for (const std::span<const uint32_t> list : {ids.lives(), ids.freeIndices()})
      out_.putList<uint32_t>([&] { out_.putAll(list); });
  }

  /// They lie by index, and so in no order.
  void fetchTraits(uint32_t firstSlot) const {
    for (uint32_t slot = firstSlot; slot < std::min(firstSlot + kTraitsFetchedAtOnce, bodies_.count()); ++slot) {
      const BodyTraits& traits = bodies_.traits[bodies_.indexAt[slot]];
      fetchIntoCache(&traits.radius);
      fetchIntoCache(&traits.layer);
    }
  }

  void writeBody(uint32_t slot, format::Traits& lastTraits) {
    const uint32_t index = bodies_.indexAt[slot];
    const BodyTraits& t = bodies_.traits[index];
    const CompoundShape* const compound = bodies_.compoundIn(slot);
    const format::Traits traits = recordOf(t, compound == nullptr);
    const bool areNew = slot == 0 || !haveSameBits(traits, lastTraits);
    const bool isAsleep = bodies_.isAsleep(slot);
    out_.put(format::Body{
        compound == nullptr ? t.radius : 0, index, static_cast<uint32_t>(t.tag),
        static_cast<uint16_t>(flagIf(areNew, format::Body::newTraits) | flagIf(isAsleep, format::Body::asleep)),
        static_cast<uint16_t>((bodies_.flags[slot] & BodyFlags::kSleepTime) / BodyFlags::kSleepTimeUnit),
        firstThree(bodies_.pose[slot]), firstThree(bodies_.previousPose[slot]), firstThree(bodies_.velocity[slot])});
    if (areNew) out_.put(lastTraits = traits);
    if (isAsleep) out_.put(world_.sleep_.nextInIsland_[index]);
    if (compound != nullptr) {
      out_.put(format::CompoundShape{compound->origin().x, compound->origin().y,
                                     static_cast<uint32_t>(compound->shapes().size())});
      out_.putAll(compound->shapes());
    }
    if (!t.hasHeights) return;
    const Heights& h = bodies_.heightsOf(index);
    out_.put(format::Heights{h.elevation.value_or(format::kAbsent), h.maxStep.value_or(format::kAbsent),
                             h.maxDrop.value_or(format::kAbsent)});
  }

  void writeLinks() {
    Links& links = world_.scene_.links;
    writeIds(links.ids());
    List<uint32_t> order;
    if (!links.listByAge(order)) out_.fail();
    out_.putList<format::Link>([&] {
      for (const uint32_t link : order) {
        const LinkDef& d = links[link];
        const auto [along, across, stop] = links.impulses()[link].impulses;
        out_.put(format::Link{{d.anchors[0].x, d.anchors[0].y},
                              {d.anchors[1].x, d.anchors[1].y},
                              {d.point.x, d.point.y},
                              d.length.value_or(format::kAbsent),
                              d.minLength.value_or(format::kAbsent),
                              d.maxLength.value_or(format::kAbsent),
                              d.hertz,
                              d.dampingRatio,
                              d.breakForce,
                              link,
                              d.bodies[0],
                              d.bodies[1],
                              d.collide ? 1U : 0U,
                              {finite(along), finite(across), finite(stop)},
                              finite(links.forceOf(link))});
      }
    });
  }

  void writeContacts() {
    ContactLists followed;
    if (bodies_.haveSlotsChanged() && !world_.contacts_.listPrevious(bodies_, followed)) out_.fail();
    const ContactLists& lists = bodies_.haveSlotsChanged() ? followed : world_.contacts_.previous();
    out_.putList<format::CircleContact>([&] {
      for (const CircleContact& c : lists.circles)
        out_.put(format::CircleContact{c.a, c.b, finite(c.normalImpulse), finite(c.tangentImpulse)});
    });
    out_.putList<format::ConvexContact>([&] {
      for (const ConvexContact& contact : lists.convex) out_.put(recordOf(contact));
    });
  }

  void writeSleep() {
    out_.putList<format::SleepingContact>([&] {
      world_.sleep_.contacts().forEach(bodies_, [&](const ConvexContact& contact, const ContactResult& result) {
        out_.put(format::SleepingContact{recordOf(contact), finite(result.point.x), finite(result.point.y),
                                         finite(result.separation), finite(result.impulse)});
      });
    });
    out_.putList<format::Area>([&] {
      for (const Box box : world_.sleep_.disturbed_)
        out_.put(format::Area{box.low().x, box.low().y, box.high().x, box.high().y});
    });
  }

  World& world_;
  const Bodies& bodies_;
  ByteWriter out_;
};

Status Snapshot::write(World& world, List<std::byte>& bytes) {
  Writer writer(world, bytes);
  writer.out().put(format::Header{});
  writer.writeState();
  writer.writeExtras();
  if (!writer.out().hasRoom()) return kOutOfMemory;
  const format::Header header{format::kMagic, format::kVersion, bytes.size(),
                              checksumOf(std::span(bytes).subspan(sizeof header))};
  std::memcpy(bytes.begin(), &header, sizeof header);
  return {};
}

Status Snapshot::hash(World& world, List<std::byte>& scratch, uint64_t& hash) {
  Writer writer(world, scratch);
  writer.writeState();
  if (!writer.out().hasRoom()) return kOutOfMemory;
  // Each round is one to one, so no single word can change unseen.
  hash = scratch.size();
  for (uint32_t at = 0; at < scratch.size(); at += sizeof(uint32_t)) {
    uint32_t word = 0;
    std::memcpy(&word, &scratch[at], sizeof word);
    hash = (hash ^ word) * kGoldenMultiplier;
    hash ^= hash >> 32U;
  }
  return {};
}

}  // namespace scree
