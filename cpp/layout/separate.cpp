// Rounds of: find the pairs, measure them, and sweep over them a few times.
#include "layout/separate.h"

#include "layout/fan_out.h"
#include "layout/relaxation.h"
#include "layout/swell.h"

namespace scree {
namespace {

/// Pairs this near are in the list, so that it lasts for several sweeps.
constexpr double kSlack = 0.2;
constexpr uint32_t kPairsPerItem = 24;
constexpr uint32_t kPairsForAnyCount = 1U << 18U;
constexpr uint32_t kMostSweepsPerRound = 8;
/// Plain sweeps move things least, but cross a crowd in a time that grows with the square of its width. So a task that
/// outlasts these overshoots more and more (successive over-relaxation).
constexpr double kPlainSweeps = 16;
constexpr double kSweepsToFullGain = 48;
constexpr double kFullGain = 1.9;
/// It is jammed if the overlap has not fallen to this share in so many sweeps, and hopeless after shaking so many.
constexpr double kLeastProgress = 0.98;
constexpr uint32_t kSweepsBeforeShake = 64;
constexpr uint32_t kShakenItemsInVain = 50'000;

Status checkTask(const SeparationTask& task) {
  const auto require = [](bool holds, const char* name, const char* allowed, double value) {
    return holds ? Status{} : Status{Fault::invalidArgument, name, allowed, value};
  };
  const auto isSize = [](double value) { return value >= 0 && std::isfinite(value); };
  const Bounds& b = task.bounds;
  const double most = task.maxIterations;
  return firstFault({checkItems(task.items),
                     require(isSize(task.padding), "padding", "a finite number, 0 or more", task.padding),
                     require(isSize(task.tolerance), "tolerance", "a finite number, 0 or more", task.tolerance),
                     require(most >= 0 && most == std::floor(most), "maxIterations", "a whole number, 0 or more", most),
                     require(b.maxX > b.minX, "bounds.maxX", "greater than bounds.minX", b.maxX),
                     require(b.maxY > b.minY, "bounds.maxY", "greater than bounds.minY", b.maxY)});
}

/// Tells progress from a jam.
class Patience {
 public:
  /// Returns a seed if it is time to shake, and else 0.
  uint32_t note(double overlap, uint32_t iterations) {
    if (overlap < kLeastProgress * best_) {
      best_ = overlap;
      since_ = iterations;
      shakes_ = 0;
    }
    if (iterations - since_ < kSweepsBeforeShake) return 0;
    since_ = iterations;
    ++shakes_;
    return iterations;
  }

  /// Few items can afford more shakes.
  [[nodiscard]] bool isSpent(uint32_t itemCount) const {
    return shakes_ > std::clamp(kShakenItemsInVain / (itemCount + 1), 12U, 200U);
  }

 private:
  double best_ = Bounds::kOpen;
  uint32_t since_ = 0;
  uint32_t shakes_ = 0;
};

}  // namespace

Status separate(const SeparationTask& task, Candidates& candidates, SeparationResult& result) {
  if (const Status status = checkTask(task); status.failed()) return status;
  const Relaxation relaxation(task);
  const uint32_t budget = std::min(kPairsPerItem * task.items.count + kPairsForAnyCount, 1U << 26U);
  const auto mostIterations = static_cast<uint32_t>(std::min<double>(task.maxIterations, INT32_MAX));
  Patience patience;
  auto nextSwell = static_cast<uint32_t>(2 * kPlainSweeps);
  uint32_t& iterations = result.iterations = 0;
  for (;;) {
    const bool allFit = relaxation.confine();
    const auto outcome = candidates.find(
        task.items, {.halfPadding = task.padding / 2, .slack = kSlack, .budget = budget, .salt = iterations});
    if (outcome == BroadPhase::Outcome::outOfMemory) return kOutOfMemory;
    const bool isSample = outcome == BroadPhase::Outcome::overBudget;
    const OverlapTally tally = relaxation.measure(candidates.pairs());
    const bool isSettled = !isSample && tally.worst <= task.tolerance;
    uint32_t shake = patience.note(isSample ? Bounds::kOpen : tally.squares, iterations);
    if (isSettled || iterations >= mostIterations || patience.isSpent(task.items.count)) {
      result.maxOverlap = std::max(tally.worst, tally.worstFixed);
      result.converged = isSettled && allFit && result.maxOverlap <= task.tolerance;
      return {};
    }

    if (iterations == 0) {
      bool anyMoved = false;
      if (!fanOut(task, anyMoved)) return kOutOfMemory;
      iterations = anyMoved ? 1 : 0;
      if (anyMoved) continue;
    }
    if (iterations >= nextSwell && task.lock == Lock::none) {
      if (!swellHeaps(task, candidates.pairs())) return kOutOfMemory;
      nextSwell = ++iterations + kSweepsBeforeShake;
      continue;
    }
    // The first sweeps move things far, and their list is soon out of date.
    const uint32_t sweeps = isSample ? 1 : std::clamp(iterations, 2U, kMostSweepsPerRound);
    for (const uint32_t end = std::min(iterations + sweeps, mostIterations); iterations < end;) {
      const double gain = 1 + (kFullGain - 1) * std::clamp((iterations++ - kPlainSweeps) / kSweepsToFullGain, 0.0, 1.0);
      if (relaxation.sweep(candidates.pairs(), gain, std::exchange(shake, 0)) <= task.tolerance) break;
    }
  }
}

}  // namespace scree
