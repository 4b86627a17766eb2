#include "world/fixed_step_clock.h"

#include "schema/limits.h"

namespace scree {
namespace {

constexpr SectionTag kClockSection{"CLCK"};
constexpr double kMaxStepsPerFrame = 5;
/// Share of a step. Without it, rounding would make some frames of exactly one step take none, and the next two.
constexpr double kStepSlack = 1e-6;

}  // namespace

double FixedStepClock::pendingAfter(double elapsed, double step) const {
  const double time = pending_ + elapsed;
  if (time / step + kStepSlack < kMaxStepsPerFrame + 1) return time;
  // Whole steps past the most allowed are dropped, or a slow frame would make the next one slower.
  return kMaxStepsPerFrame * step + std::max(std::fmod(time + kStepSlack * step, step) - kStepSlack * step, 0.0);
}

void FixedStepClock::beginFrame(double pending, double step) {
  pending_ = pending;
  step_ = step;
  isInFrame_ = true;
}

bool FixedStepClock::isStepDue() const { return pending_ / step_ + kStepSlack >= 1; }

double FixedStepClock::endFrame(double nextStep) {
  isInFrame_ = false;
  return std::clamp(pending_ / nextStep, 0.0, 1.0);
}

void FixedStepClock::save(ArchiveWriter& out) const {
  out.section(kClockSection, [&] { out.putOne(pending_); });
}

void FixedStepClock::load(ArchiveReader& in) {
  in.section(kClockSection, [&] {
    pending_ = in.takeOne<double>();
    in.require(pending_ >= -kMaxStep && pending_ <= 8 * kMaxStep);
  });
}

}  // namespace scree
