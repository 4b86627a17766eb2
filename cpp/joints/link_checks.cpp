#include "joints/link_checks.h"

#include "body/body_checks.h"

namespace scree {
namespace {

Status checkEnds(Changes changes, const Bodies& bodies, LinkDef& def) {
  if (givenIn(changes, LinkField::pointX)) def.b = 0;
  if (!bodies.ids().indexOf(def.a)) return staleId("a", def.a);
  if ((def.b != 0 || givenIn(changes, LinkField::b)) && !bodies.ids().indexOf(def.b)) return staleId("b", def.b);
  return def.a != def.b ? Status{}
                        : Status{Fault::invalidArgument, "b", "another body than a", static_cast<double>(def.b)};
}

/// A rigid link is a rod or has limits, whichever was given last.
void dropOlderLengths(Changes changes, LinkDef& def) {
  const auto isGiven = [&](uint32_t field) { return givenIn(changes, field).value_or(kNull) != kNull; };
  const auto drop = [&](uint32_t field, Nullable& length) {
    if (!isGiven(field)) length.reset();
  };
  if (isGiven(LinkField::minLength) || isGiven(LinkField::maxLength)) drop(LinkField::length, def.length);
  if (!isGiven(LinkField::length)) return;
  drop(LinkField::minLength, def.minLength);
  drop(LinkField::maxLength, def.maxLength);
}

Status checkLengths(const Links& links, LinkDef& def) {
  if (!def.length && !def.minLength && !def.maxLength) def.length = length(links.endOf(def, 1) - links.endOf(def, 0));
  const double low = def.minLength.value_or(0);
  const double high = def.maxLength.value_or(kOpen);
  const double rest = def.length.value_or(low);
  if (!kDistanceRange.holds(rest)) return kDistanceRange.refuse("length", rest);
  if (high < low) return {Fault::invalidArgument, "maxLength", "at least minLength", high};
  return rest >= low && rest <= high ? Status{}
                                     : Status{Fault::invalidArgument, "length", "from minLength to maxLength", rest};
}

}  // namespace

Status applyChanges(Changes changes, const Bodies& bodies, const Links& links, LinkDef& def) {
  if (const Status status = applyFields(kLinkTable, changes, &def); status.failed()) return status;
  if (const Status status = checkEnds(changes, bodies, def); status.failed()) return status;
  if (def.hertz == 0) dropOlderLengths(changes, def);
  return checkLengths(links, def);
}

}  // namespace scree
