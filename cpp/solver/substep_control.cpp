#include "solver/substep_control.h"

namespace scree {
namespace {

constexpr SectionTag kSubstepSection{"SUBS"};

/// While the usual substeps suffice. Otherwise every step looks.
constexpr uint32_t kStepsBetweenEstimates = 4;
/// From here on they are twice as far apart: they cost more, and the mean of so many changes slowly.
constexpr uint32_t kManyContacts = 2048;
constexpr uint32_t kStepsBetweenBucklingChecks = 16;
// Loads flicker while bodies tumble, so the target follows only a trend: unless they are plainly about to squash
// something.
constexpr float kTrendSeconds = 1;
/// In tolerated overlaps, at the usual substeps.
constexpr float kUrgentExcess = 2;
/// A trend begins when the overlap at the target is this many times what is tolerated...
constexpr float kRisingExcess = 1.4F;
/// ...or when a lower target would leave it under this share.
constexpr float kFallingExcess = 0.87F;
/// Share of the stiffness per second.
constexpr float kGlideRate = 0.75F;

/// The sum of all that gravity and forces pull with. A load beyond it comes from velocities that the caller keeps
/// setting, or from a kinematic body: a crowd that is steered into a wall would have every substep that it could get.
float weightOf(const Bodies& bodies, const StepContext& step) {
  const float gravity = length(centreOf(step.gravity));
  double weight = 0;
  for (uint32_t slot = 0, end = gravity > 0 ? bodies.range(Zone::awake).end : 0; slot < end; ++slot)
    weight += std::abs(bodies.drive[slot][3]) / bodies.material[slot][0];
  weight *= gravity;
  const ForceColumn& impulses = *step.impulses;
  double pushes = 0;
  for (uint32_t index = impulses.begin(); index < impulses.end(); ++index)
    pushes += length(widen(centreOf(impulses[index])));
  if (pushes > 0) weight += pushes / step.dt;
  return static_cast<float>(std::min<double>(weight, kOverflowImpulse));
}

float stiffnessFor(float excess) { return kUsualSubsteps * std::sqrt(excess); }

float substepsFor(float excess) {
  return std::clamp(std::ceil(stiffnessFor(excess)), kUsualSubsteps, SubstepControl::kMaxStiffness);
}

bool checksBuckling(const ContactLists& contacts, uint32_t stepCount) {
  return stepCount % kStepsBetweenBucklingChecks == 0 && !contacts.convex.empty();
}

}  // namespace

void SubstepControl::raiseTo(float stiffness) {
  if (stiffness <= state_.stiffness) return;
  state_.stiffness = stiffness;
  state_.target = std::max(state_.target, std::ceil(stiffness));
  state_.trendTime = 0;
}

bool SubstepControl::prepare(const ContactLists& contacts, const Bodies& bodies, uint32_t stepCount) {
  return !checksBuckling(contacts, stepCount) || buckling_.reserve(bodies.range(Zone::awake).end);
}

void SubstepControl::update(Solver& solver, const ContactLists& contacts, const Bodies& bodies, const StepContext& step,
                            uint32_t stepCount) {
  const bool isUsual = state_.stiffness == kUsualSubsteps && state_.target == kUsualSubsteps;
  const uint32_t interval = isUsual ? kStepsBetweenEstimates * (contacts.contactCount() < kManyContacts ? 1 : 2) : 1;
  if (stepCount % interval != 0) return;
  const float weight = contacts.contactCount() > 0 ? weightOf(bodies, step) : 0;
  const OverlapEstimate overlap = weight > 0 ? solver.estimateOverlap(contacts, step, weight) : OverlapEstimate{};
  if (stepCount % kStepsBetweenBucklingChecks == 0) {
    const bool mayBuckle = weight > 0 && checksBuckling(contacts, stepCount);
    state_.buckling =
        mayBuckle ? std::min(kMaxStiffness * kMaxStiffness, buckling_.estimate(contacts.convex, bodies, step, weight))
                  : 0;
  }

  const auto meanOf = [&](float total) { return overlap.weight > 0 ? total / overlap.weight : 0; };
  // While a pile lands, the ground bears more than its weight. Substeps for that would have to be taken back, and the
  // pile would sag.
  const double support = length(widen(overlap.support));
  const auto restingShare = static_cast<float>(support > weight ? weight / support : 1);
  const auto excessWith = [&](float mean) {
    return std::max(std::max(mean, overlap.worst / kWorstOverlap) * restingShare, state_.buckling);
  };
  const float excess = excessWith(meanOf(overlap.strict));

  if (meanOf(overlap.lenient) > kUrgentExcess) state_.target = std::max(state_.target, substepsFor(excess));
  aim(excess, excessWith(meanOf(overlap.lenient)), static_cast<float>(interval) * step.dt);

  // It may rise at once as far as holds the contacts at their present depth. More would lift the pile, and is done
  // slowly.
  const float holding = overlap.present > 0 ? stiffnessFor(overlap.lenient / overlap.present) : kMaxStiffness;
  const float glide = 1 + std::min(kGlideRate * step.dt, 1.0F);
  state_.stiffness = std::clamp(state_.target, state_.stiffness / glide, std::max(state_.stiffness * glide, holding));
}

void SubstepControl::aim(float excess, float lenientExcess, float seconds) {
  State& s = state_;
  const float needed = substepsFor(excess);

  const float ample = lenientExcess < kFallingExcess ? kUsualSubsteps : substepsFor(excess / kFallingExcess);
  if (substepsFor(lenientExcess / kRisingExcess) > s.target) {
    s.trendTarget = s.trendTime > 0 ? std::min(s.trendTarget, needed) : needed;
    s.trendTime = std::max(s.trendTime, 0.0F) + seconds;
  } else if (ample < s.target) {
    s.trendTarget = s.trendTime < 0 ? std::max(s.trendTarget, ample) : ample;
    s.trendTime = std::min(s.trendTime, 0.0F) - seconds;
  } else {
    s.trendTime = 0;
  }
  if (std::abs(s.trendTime) < kTrendSeconds) return;
  s.target = s.trendTarget;
  s.trendTime = 0;
}

void SubstepControl::save(ArchiveWriter& out) const {
  out.section(kSubstepSection, [&] { out.putOne(state_); });
}

void SubstepControl::load(ArchiveReader& in) {
  in.section(kSubstepSection, [&] {
    in.takeEach<State>([&](const State& s) {
      const auto isStiffness = [](float value) { return value >= kUsualSubsteps && value <= kMaxStiffness; };
      in.require(isStiffness(s.stiffness) && isStiffness(s.target) && isStiffness(s.trendTarget) &&
                 std::abs(s.trendTime) <= kTrendSeconds && s.buckling >= 0 && s.buckling <= kLargestFloat);
      state_ = s;
    });
  });
}

}  // namespace scree
