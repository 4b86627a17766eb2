// Sleep in a snapshot.

#include "archive/ids.h"
#include "collision/saved_contact.h"
#include "sleep/sleep.h"
#include "solver/substep_control.h"

namespace scree {
namespace {

/// The seconds since the last check; for each sleeper the index of the next in its island's ring; the disturbed areas;
/// the stiffness of those that have woken, and of each sleeper.
constexpr SectionTag kSleepSection{"SLEP"};
constexpr SectionTag kSleepingContactSection{"REST"};

struct SavedArea {
  float minX, minY, maxX, maxY;
};

/// Its impulses are per second.
struct SavedSleepingContact {
  SavedConvexContact contact;
  float x, y, separation, impulse;
  float rollingImpulse;
};

}  // namespace

void Sleep::save(ArchiveWriter& out) const {
  const Bodies& bodies = scene_.bodies;
  out.section(kSleepSection, [&] {
    out.putOne(sinceCheck_);
    const SlotRange sleepers = bodies.range(Zone::asleep);
    out.putHead<uint32_t>(sleepers.size());
    for (uint32_t slot = sleepers.begin; slot < sleepers.end; ++slot) out.put(nextInIsland_[bodies.indexAt[slot]]);
    out.putHead<SavedArea>(disturbed_.size());
    for (const Box box : disturbed_) out.put(SavedArea{box.low().x, box.low().y, box.high().x, box.high().y});
    out.putHead<float>(1 + sleepers.size());
    out.put(wokenStiffness_);
    for (uint32_t slot = sleepers.begin; slot < sleepers.end; ++slot) out.put(stiffnessOf_[bodies.indexAt[slot]]);
  });
  contacts_.save(out, bodies);
}

void Sleep::load(ArchiveReader& in) {
  const Bodies& bodies = scene_.bodies;
  in.section(kSleepSection, [&] {
    sinceCheck_ = in.takeOne<double>();
    const SlotRange sleepers = bodies.range(Zone::asleep);
    const ListHead head = in.takeHead<uint32_t>();
    // The rings must be a permutation of the sleepers.
    Checklist members;
    if (!in.require(sinceCheck_ >= 0 && sinceCheck_ <= 1 && head.count == sleepers.size()) ||
        !in.requireRoom(!isAnyAsleep() || (reserveIslands(0) && members.reset(bodies.ids().indexCount()))))
      return;
    for (uint32_t slot = sleepers.begin; slot < sleepers.end; ++slot) members.add(bodies.indexAt[slot]);
    for (uint32_t slot = sleepers.begin; slot < sleepers.end; ++slot)
      in.require(members.tick(nextInIsland_[bodies.indexAt[slot]] = in.take<uint32_t>()));
    in.takeEach<SavedArea>([&](const SavedArea& area) {
      in.requireWithin(std::array{area.minX, area.minY, area.maxX, area.maxY});
      in.requireRoom(disturbed_.push({Float4{area.minX, area.minY, -area.maxX, -area.maxY}}));
    });
    const uint32_t count = in.takeHead<float>().count;
    if (count == 0 || !in.require(count == 1 + sleepers.size())) return;
    const auto takeStiffness = [&] {
      const auto stiffness = in.take<float>();
      in.require(stiffness >= 0 && stiffness <= SubstepControl::kMaxStiffness);
      return stiffness;
    };
    wokenStiffness_ = takeStiffness();
    for (uint32_t slot = sleepers.begin; slot < sleepers.end; ++slot)
      stiffnessOf_[bodies.indexAt[slot]] = takeStiffness();
  });
  contacts_.load(in, bodies);
}

void SleepingContacts::save(ArchiveWriter& out, const Bodies& bodies) const {
  out.section(kSleepingContactSection, [&] {
    out.putEach<SavedSleepingContact>([&] {
      forEach(bodies, [&](const ConvexContact& contact, const ContactResult& result) {
        out.put(SavedSleepingContact{SavedConvexContact::of(contact), finiteOrZero(result.point.x),
                                     finiteOrZero(result.point.y), finiteOrZero(result.separation),
                                     finiteOrZero(result.impulse), finiteOrZero(contact.rollingImpulse)});
      });
    });
  });
}

void SleepingContacts::load(ArchiveReader& in, const Bodies& bodies) {
  in.section(kSleepingContactSection, [&] {
    const ListHead head = in.takeHead<SavedSleepingContact>();
    in.requireRoom(head.count == 0 || reserve(head.count, bodies.ids().indexCount()));
    in.takeEach<SavedSleepingContact>(head, [&](const SavedSleepingContact& saved) {
      ConvexContact c = saved.contact.load(in, bodies.count());
      c.rollingImpulse = saved.rollingImpulse;
      if (in.requireWithin(std::array{saved.x, saved.y, saved.separation, saved.impulse, saved.rollingImpulse}))
        restore(c, {c.a, c.b, {saved.x, saved.y}, c.normal, saved.separation, saved.impulse}, bodies);
    });
    finishRestoring(bodies);
  });
}

}  // namespace scree
