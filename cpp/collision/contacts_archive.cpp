// The contacts of the last step in a snapshot.

#include "collision/contacts.h"
#include "collision/saved_contact.h"

namespace scree {
namespace {

/// The substep that the impulses are for, in seconds; the contacts between circles; those between convex shapes.
constexpr SectionTag kContactSection{"CONT"};

struct SavedCircleContact {
  uint32_t a, b;
  float normalImpulse, tangentImpulse;
};

}  // namespace

void Contacts::save(ArchiveWriter& out, const Bodies& bodies) {
  ContactLists followed;
  if (bodies.haveSlotsChanged() && !listPrevious(bodies, followed)) out.fail();
  const ContactLists& lists = bodies.haveSlotsChanged() ? followed : previous_;
  out.section(kContactSection, [&] {
    out.putOne(previousH_);
    out.putHead<SavedCircleContact>(lists.circles.size());
    for (const CircleContact& c : lists.circles)
      out.put(SavedCircleContact{c.a, c.b, finiteOrZero(c.normalImpulse), finiteOrZero(c.tangentImpulse)});
    out.putHead<SavedConvexContact>(lists.convex.size());
    for (const ConvexContact& contact : lists.convex) out.put(SavedConvexContact::of(contact));
  });
}

void Contacts::load(ArchiveReader& in, const Bodies& bodies) {
  in.section(kContactSection, [&] {
    previousH_ = in.takeOne<float>();
    in.require(previousH_ >= 0 && previousH_ <= kMaxStep);
    const ListHead circles = in.takeHead<SavedCircleContact>();
    in.requireRoom(previous_.circles.makeRoom(circles.count));
    in.takeEach<SavedCircleContact>(circles, [&](const SavedCircleContact& c) {
      in.require(isPairOf(bodies.count(), c.a, c.b));
      in.requireWithin(std::array{c.normalImpulse, c.tangentImpulse});
      previous_.circles.add({c.a, c.b, c.normalImpulse, c.tangentImpulse});
    });
    const ListHead convex = in.takeHead<SavedConvexContact>();
    in.requireRoom(previous_.convex.makeRoom(convex.count));
    in.takeEach<SavedConvexContact>(
        convex, [&](const SavedConvexContact& c) { previous_.convex.add(c.load(in, bodies.count())); });
  });
}

}  // namespace scree
