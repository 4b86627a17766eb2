// Settings, the step, and the fixed steps of advance().
#include <cmath>
#include <utility>

#include "dynamics/flight.h"
#include "world/checks.h"
#include "world/world.h"

namespace scree {
namespace {

constexpr uint32_t kStepsBetweenSorts = 32;
constexpr uint32_t kStepsBetweenUnwinds = 32;
/// A sort comes early once more than one in this many bodies has been added since the last.
constexpr uint32_t kUnsortedShare = 8;
/// Room for impacts is made ahead for one body in this many. More take memory as they come.
constexpr uint32_t kBodiesPerImpact = 64;
/// By default, impacts bounce if they are faster than a fall of this many seconds.
constexpr double kThresholdFallTime = 0.1;
constexpr double kMostStepsPerAdvance = 5;
/// Share of a step. Without it, rounding would make some frames of exactly one step take none, and the next two.
constexpr double kStepSlack = 1e-6;
/// The step that Settings::substeps is for.
constexpr double kUsualStep = 1.0 / 60;
constexpr double kMostUsualSteps = 6;
/// A frame that is only a little late does not pay for another substep.
constexpr double kSubstepSlack = 0.25;
/// Keeps 1 / h finite. No shorter substep moves anything by as much as the smallest radius.
constexpr double kShortestSubstep = 1e-24;

/// Gives the milliseconds since it was last asked.
class LapTimer {
 public:
  explicit LapTimer(World::Clock clock) : clock_(clock), last_(now()) {}
  double lap() {
    const double before = std::exchange(last_, now());
    return last_ - before;
  }

 private:
  [[nodiscard]] double now() const { return clock_ != nullptr ? clock_() : 0; }

  World::Clock clock_;
  double last_;
};

}  // namespace

Status World::configure(const SettingChanges& changes) {
  if (const Status status = applyChanges(changes, settings_); status.failed()) return status;
  walls_.set(settings_.bounds);
  pairSearch_.setKind(settings_.broadPhase);
  return {};
}

Status World::setRule(double layerA, double layerB, Rule rule) {
  const Status status = firstFault({checkLayer("layerA", layerA), checkLayer("layerB", layerB)});
  if (status.failed()) return status;
  rules_.set(static_cast<uint32_t>(layerA), static_cast<uint32_t>(layerB), rule);
  overlaps_.markStaticsChanged();
  return {};
}

Status World::step(double dt) {
  if (const Status status = kStepRange.check("dt", dt); status.failed()) return status;
  events_.beginFrame();
  return dt == 0 ? Status{} : simulate(dt, 1);
}

Status World::simulate(double dt, float bankShare) {
  const StepContext step = makeContext(dt);
  StepStats stats;
  LapTimer timer(clock_);
  report_.clear();

  // These stages take all the memory that the step needs, and move no body.
  if (!loads_.prepareStep(step.dt, bankShare) || !sortIfDue()) return kOutOfMemory;
  stats.sortMs = timer.lap();
  if (!trees_.updateStatics(bodies_) || !pairSearch_.find(bodies_, rules_, trees_.statics, step.dt, stepCount_)) {
    return kOutOfMemory;
  }
  stats.pairsMs = timer.lap();
  if (!collectContacts(step) || !solver_.prepare(contacts_.current(), bodies_, walls_, step)) return kOutOfMemory;
  stats.contactsMs = timer.lap();

  solver_.solve(step);
  stats.solveMs = timer.lap();
  moveBodies(step, stats);
  contacts_.remember(bodies_, step.h);
  loads_.finishStep(bankShare);
  stats.moveMs = timer.lap();
  stats.saturated |= pairSearch_.isSaturated() || contacts_.isSaturated() || overlaps_.isSaturated();
  events_.update(bodies_, rules_, lastStep(), stats.saturated);
  report_.markPending();
  stats.eventsMs = timer.lap();

  ++stepCount_;
  ++stepsSinceSort_;
  stats.awake = bodies_.moving().size();
  stats.contacts = solver_.touchingCount() + static_cast<uint32_t>(overlaps_.all().size());
  stats.pairTests = pairSearch_.round().tests;
  stats_ = stats;
  return {};
}

StepContext World::makeContext(double dt) const {
  const double gx = settings_.gravityX;
  const double gy = settings_.gravityY;
  const double threshold = settings_.restitutionThreshold.value_or(kThresholdFallTime * std::sqrt(gx * gx + gy * gy));
  // A long step takes more substeps, up to a point, so that a slow frame does not soften every contact at once.
  const double usualSteps = std::clamp(dt / kUsualStep, 1.0, kMostUsualSteps);
  const double substeps = std::ceil(settings_.substeps * usualSteps - kSubstepSlack);
  return {
      .dt = static_cast<float>(dt),
      .substeps = static_cast<uint32_t>(substeps),
      .h = static_cast<float>(std::max(dt / substeps, kShortestSubstep)),
      .substepRate = static_cast<float>(settings_.substeps / std::max(kUsualStep, dt / kMostUsualSteps)),
      .gravity = Float4{static_cast<float>(gx), static_cast<float>(gy), 0, 0},
      .restitutionThreshold = static_cast<float>(std::min<double>(threshold, kOverflowImpulse)),
      .impulses = &loads_.impulses(),
  };
}

bool World::sortIfDue() {
  const auto discs = bodies_.discs(BodyType::dynamic);
  if (discs.empty()) return true;
  if (stepsSinceSort_ < kStepsBetweenSorts && unsortedCount_ <= discs.size() / kUnsortedShare) return true;
  const uint32_t* const order = pairSearch_.spatialOrder(discs);
  if (order == nullptr || !bodies_.reorder(order)) return false;
  stepsSinceSort_ = 0;
  unsortedCount_ = 0;
  return true;
}

bool World::collectContacts(const StepContext& step) {
  PairList& round = pairSearch_.round();
  impacts_.clear();
  return contacts_.collideRound(bodies_, walls_, step.dt, round.first.data(), round.second.data(), round.count) &&
         contacts_.collideFigures(bodies_, walls_, step.dt, pairSearch_.withFigures()) &&
         contacts_.warmUp(bodies_, step.h) &&
         overlaps_.find(pairSearch_.reporting(), bodies_, rules_, trees_.statics) &&
         events_.reserve(bodies_, contacts_.current(), overlaps_.all().size()) &&
         impacts_.makeRoom(1 + bodies_.range(BodyType::dynamic).size() / kBodiesPerImpact);
}

void World::moveBodies(const StepContext& step, StepStats& stats) {
  fly(bodies_, step);
  solver_.store(contacts_.current(), contacts_.carry(step.h), bodies_);
  stats.saturated = !walls_.contain(bodies_, step, impacts_);
  if (stepCount_ % kStepsBetweenUnwinds == 0) unwindAngles(bodies_);
  stats.placed = bodies_.followPoses();
  trees_.moving.markAllMoved();
}

Status World::beginAdvance(double elapsed) {
  if (const Status status = kElapsedRange.check("elapsed", elapsed); status.failed()) return status;
  const double dt = settings_.fixedStep;
  double time = unsimulated_ + elapsed;
  // Whole steps past the most allowed are dropped, or a slow frame would make the next one slower.
  if (time / dt + kStepSlack >= kMostStepsPerAdvance + 1) {
    time = kMostStepsPerAdvance * dt + std::max(std::fmod(time + kStepSlack * dt, dt) - kStepSlack * dt, 0.0);
  }
  if (!loads_.bankLooseForces(static_cast<float>(std::max(time - unsimulated_, 0.0)))) return kOutOfMemory;
  unsimulated_ = time;
  advanceStep_ = dt;
  insideAdvance_ = true;
  events_.beginFrame();
  return {};
}

bool World::isStepDue() const { return unsimulated_ / advanceStep_ + kStepSlack >= 1; }

Status World::takeFixedStep() {
  const Status status = simulate(advanceStep_, static_cast<float>(std::min(advanceStep_ / unsimulated_, 1.0)));
  if (!status.failed()) unsimulated_ -= advanceStep_;
  return status;
}

double World::endAdvance() {
  insideAdvance_ = false;
  return std::clamp(unsimulated_ / settings_.fixedStep, 0.0, 1.0);
}

}  // namespace scree
