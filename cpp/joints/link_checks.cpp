#include "joints/link_checks.h"

#include "body/checks.h"

namespace scree {
namespace {

Status applyEnds(const LinkChanges& changes, const Bodies& bodies, LinkDef& def) {
  for (uint32_t side = 0; side < 2; ++side) {
    const std::optional<Id>& id = side == 0 ? changes.a : changes.b;
    if (!id) continue;
    const std::optional<uint32_t> index = bodies.ids().indexOf(*id);
    if (!index) return staleId(side == 0 ? "a" : "b", *id);
    def.bodies[side] = *index;
  }
  if (changes.point) def.bodies[1] = LinkDef::kNoBody;
  if (def.bodies[0] == LinkDef::kNoBody) return staleId("a", 0);
  if (def.bodies[0] == def.bodies[1]) {
    return {Fault::invalidArgument, "b", "another body than a", static_cast<double>(bodies.ids().idAt(def.bodies[1]))};
  }
  def.point = changes.point.value_or(def.point);
  def.anchors = {changes.anchorA.value_or(def.anchors[0]), changes.anchorB.value_or(def.anchors[1])};
  return firstFault({checkPoint("b.x", "b.y", def.point), checkPoint("anchorA.x", "anchorA.y", def.anchors[0]),
                     checkPoint("anchorB.x", "anchorB.y", def.anchors[1])});
}

Status applyLengths(const LinkChanges& changes, const Links& links, LinkDef& def) {
  // A rigid link is a rod or has limits, whichever was given last.
  const auto isGiven = [](const std::optional<std::optional<double>>& change) { return change && *change; };
  const bool hasNewLimit = isGiven(changes.minLength) || isGiven(changes.maxLength);
  if (def.hertz == 0 && hasNewLimit) def.length.reset();
  if (def.hertz == 0 && isGiven(changes.length)) def.minLength = def.maxLength = std::nullopt;
  def.length = changes.length.value_or(def.length);
  def.minLength = changes.minLength.value_or(def.minLength);
  def.maxLength = changes.maxLength.value_or(def.maxLength);
  if (!def.length && !def.minLength && !def.maxLength) def.length = length(links.endOf(def, 1) - links.endOf(def, 0));

  const double low = def.minLength.value_or(0);
  const double high = def.maxLength.value_or(Bounds::kOpen);
  const double rest = def.length.value_or(low);
  const Status status = firstFault({kDistanceRange.check("minLength", low), kDistanceRange.check("length", rest),
                                    high == Bounds::kOpen ? Status{} : kDistanceRange.check("maxLength", high)});
  if (status.failed()) return status;
  if (high < low) return {Fault::invalidArgument, "maxLength", "at least minLength", high};
  return rest >= low && rest <= high ? Status{}
                                     : Status{Fault::invalidArgument, "length", "from minLength to maxLength", rest};
}

}  // namespace

Status applyChanges(const LinkChanges& changes, const Bodies& bodies, const Links& links, LinkDef& def) {
  def.hertz = changes.hertz.value_or(def.hertz);
  def.dampingRatio = changes.dampingRatio.value_or(def.dampingRatio);
  def.breakForce = changes.breakForce.value_or(def.breakForce);
  def.collide = changes.collide.value_or(def.collide);
  const Status status = firstFault({applyEnds(changes, bodies, def), kCoefficientRange.check("hertz", def.hertz),
                                    kCoefficientRange.check("dampingRatio", def.dampingRatio),
                                    kThresholdRange.check("breakForce", def.breakForce)});
  return status.failed() ? status : applyLengths(changes, links, def);
}

}  // namespace scree
