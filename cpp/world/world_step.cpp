// Settings, the step, and the fixed steps of advance().
#include <cmath>
#include <tuple>
#include <utility>

#include "body/checks.h"
#include "solver/integrate.h"
#include "world/world.h"

namespace scree {
namespace {

constexpr uint32_t kStepsBetweenSorts = 32;
constexpr uint32_t kStepsBetweenUnwinds = 32;
/// Of those, so that it does not add to a step that sorts.
constexpr uint32_t kStepOfUnwind = 16;
/// A sort comes early once more than one in this many bodies has been added since the last.
constexpr uint32_t kUnsortedShare = 8;
/// Room for impacts is made ahead for one body in this many. More take memory as they come.
constexpr uint32_t kBodiesPerImpact = 64;
/// By default, impacts bounce if they are faster than a fall of this many seconds.
constexpr double kThresholdFallTime = 0.1;
constexpr double kMaxStepsPerAdvance = 5;
/// Share of a step. Without it, rounding would make some frames of exactly one step take none, and the next two.
constexpr double kStepSlack = 1e-6;
/// The step that Settings::substeps is for.
constexpr double kUsualStep = 1.0 / 60;
constexpr double kMaxUsualSteps = 6;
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
  const Settings old = settings_;
  if (const Status status = applyChanges(changes, settings_); status.failed()) return status;
  scene_.walls.set(settings_.bounds);
  pairSearch_.setKind(settings_.broadPhase);
  terrain_.setGround(settings_.groundElevation);
  const auto whatHoldsSleepers = [](const Settings& s) {
    return std::tie(s.gravityX, s.gravityY, s.bounds, s.sleep, s.groundElevation);
  };
  if (whatHoldsSleepers(old) != whatHoldsSleepers(settings_)) sleep_.wakeAll();
  return {};
}

Status World::setRule(double layerA, double layerB, Rule rule) {
  const Status status = firstFault({checkLayer("layerA", layerA), checkLayer("layerB", layerB)});
  if (status.failed()) return status;
  const auto a = static_cast<uint32_t>(layerA);
  const auto b = static_cast<uint32_t>(layerB);
  if (scene_.rules.between(a, b) == rule) return {};
  scene_.rules.set(a, b, rule);
  sleep_.wakeAll();
  overlaps_.markRestingChanged();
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
  if (!forces_.prepareStep(step.dt, bankShare) || !wake(step) || !sortIfDue()) return kOutOfMemory;
  stats.sortMs = timer.lap();
  if (!pairSearch_.find(step.dt, stepCount_)) return kOutOfMemory;
  stats.pairsMs = timer.lap();
  if (!collectContacts(step) || !solver_.prepare(contacts_.current(), bodies(), scene_.walls, step))
    return kOutOfMemory;
  stats.contactsMs = timer.lap();

  solver_.solve(step);
  stats.solveMs = timer.lap();
  moveBodies(step, stats);
  contacts_.finishStep(bodies(), step.h);
  forces_.finishStep(bankShare);
  stats.moveMs = timer.lap();
  report(step, stats);
  stats.eventsMs = timer.lap();

  ++stepCount_;
  ++stepsSinceSort_;
  stats.awake = bodies().moving().size();
  stats.contacts = solver_.touchingCount() + static_cast<uint32_t>(overlaps_.all().size());
  stats.pairTests = pairSearch_.circles().tests;
  stats_ = stats;
  return {};
}

StepContext World::makeContext(double dt) const {
  const double gx = settings_.gravityX;
  const double gy = settings_.gravityY;
  const double threshold = settings_.restitutionThreshold.value_or(kThresholdFallTime * std::sqrt(gx * gx + gy * gy));
  // A long step takes more substeps, up to a point, so that a slow frame does not soften every contact at once.
  const double usualSteps = std::clamp(dt / kUsualStep, 1.0, kMaxUsualSteps);
  const double substeps = std::ceil(settings_.substeps * usualSteps - kSubstepSlack);
  const auto h = static_cast<float>(std::max(dt / substeps, kShortestSubstep));
  return {
      .dt = static_cast<float>(dt),
      .substeps = static_cast<uint32_t>(substeps),
      .h = h,
      .substepRate = static_cast<float>(settings_.substeps / std::max(kUsualStep, dt / kMaxUsualSteps)),
      .gravity = Float4{static_cast<float>(gx), static_cast<float>(gy), 0, 0},
      .restitutionThreshold = static_cast<float>(std::min<double>(threshold, kOverflowImpulse)),
      .warmScale = contacts_.warmScale(h),
      .carry = contacts_.carry(h),
      .impulses = &forces_.impulses(),
  };
}

bool World::wake(const StepContext& step) {
  if (!sleep_.wakeTouched(step.dt)) return false;
  unsortedCount_ = std::min(unsortedCount_ + sleep_.takeWokenCount(), IdPool::kMaxIndices);
  if (sleep_.takeChanged()) overlaps_.markRestingChanged();
  return true;
}

bool World::sortIfDue() {
  const auto discs = bodies().discs(Zone::awake);
  if (discs.empty()) return true;
  if (stepsSinceSort_ < kStepsBetweenSorts && unsortedCount_ <= discs.size() / kUnsortedShare) return true;
  if (!bodies().sortBySpace(contacts_.sorter())) return false;
  stepsSinceSort_ = 0;
  unsortedCount_ = 0;
  return true;
}

bool World::collectContacts(const StepContext& step) {
  PairList& round = pairSearch_.circles();
  ContactLists& lists = contacts_.current();
  if (!contacts_.collideCircles(bodies(), scene_.walls, step.dt, round.first.data(), round.second.data(),
                                round.count) ||
      !contacts_.collideCompounds(bodies(), scene_.walls, step.dt, pairSearch_.withCompounds())) {
    return false;
  }
  if (terrain_.isWalkedOn() &&
      !(terrain_.update() && terrain_.findCliffs(step.dt) && contacts_.addConvex(terrain_.cliffs())))
    return false;
  if (!sleep_.contacts().listWoken(bodies(), wokenContacts_) ||
      !contacts_.inheritImpulses(bodies(), step, wokenContacts_))
    return false;
  if (!scene_.links.updateRows(contacts_.sorter())) return false;
  lists.links = scene_.links.rows();
  lists.linkImpulses = scene_.links.impulses();

  impacts_.clear();
  return overlaps_.find(pairSearch_.reporting()) && events_.reserve(scene_, lists, overlaps_.all().size()) &&
         staticSweep_.prepare(lists, pairSearch_.isSaturated() || contacts_.isSaturated()) &&
         impacts_.makeRoom(1 + bodies().range(Zone::awake).size() / kBodiesPerImpact);
}

void World::moveBodies(const StepContext& step, StepStats& stats) {
  integrateFreeBodies(bodies(), step);
  solver_.store(contacts_.current(), step, bodies());
  stats.saturated = !enforceBarriers(scene_, staticSweep_, terrain_, step, impacts_);
  if (stepCount_ % kStepsBetweenUnwinds == kStepOfUnwind) unwindAngles(bodies());
  stats.placed = bodies().followPoses();
  scene_.trees[BodyTrees::moving].markAllMoved();
}

void World::report(const StepContext& step, StepStats& stats) {
  if (bodies().counts().listeners > 0 && !events_.reserveForImpacts(impacts_.size())) {
    impacts_.clear();
    stats.saturated = true;
  }
  stats.saturated |= pairSearch_.isSaturated() || contacts_.isSaturated() || overlaps_.isSaturated();
  events_.update(scene_, lastStep(), stats.saturated);
  if (breakLinks()) events_.sortStep();
  report_.markPending();
  sleep_.contacts().finishStep();
  if (settings_.sleep && !stats.saturated) sleep_.settle(lastStep(), step, contacts_.previousH());
}

Status World::beginAdvance(double elapsed) {
  if (const Status status = kElapsedRange.check("elapsed", elapsed); status.failed()) return status;
  const double dt = settings_.fixedStep;
  double time = unsimulated_ + elapsed;
  // Whole steps past the most allowed are dropped, or a slow frame would make the next one slower.
  if (time / dt + kStepSlack >= kMaxStepsPerAdvance + 1) {
    time = kMaxStepsPerAdvance * dt + std::max(std::fmod(time + kStepSlack * dt, dt) - kStepSlack * dt, 0.0);
  }
  if (!forces_.bankLooseForces(static_cast<float>(std::max(time - unsimulated_, 0.0)))) return kOutOfMemory;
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
