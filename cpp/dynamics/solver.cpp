// The substeps. What comes before them is in solver_setup.cpp, and what comes after in solver_results.cpp.
#include "dynamics/solver.h"

#include <algorithm>

namespace scree {
namespace {

struct Spring {
  /// The frequency, as a share of the rate of substeps.
  float share;
  float dampingRatio;
};

// A deep pile sways. With a stiffer contact, or other damping, it takes seconds longer to stop.
/// 40 Hz by default.
constexpr Spring kCircleSpring{1.0F / 6, 30};
/// 35 Hz.
constexpr Spring kPointSpring{7.0F / 48, 20};
/// A contact with an anchor has only one body that gives, and can bear a stiffer spring.
constexpr float kAnchorStiffening = 2;
/// A ball between two walls would never finish; what is left goes to the substeps, which do not bounce. A crowd
/// needs few passes, and a small scene can afford the many that a row of touching balls takes.
constexpr size_t kFewestBouncePasses = 4;
constexpr size_t kMostBouncePasses = 128;
constexpr size_t kBounceBudgetInBatches = 4096;

template <class Batch>
constexpr bool kIsLink = std::is_base_of_v<RodBatch, Batch>;

}  // namespace

template <class Pass>
void Solver::forEachRun(Pass pass) {
  for (const Colouring::Run& run : colouring_.runs()) {
    const auto passOver = [&](auto& batches) {
      pass(std::span(&batches.items[run.begin], run.end - run.begin), &batches.restitutions[run.begin], run.isAnchored);
    };
    switch (run.kind) {
      case BatchKind::circles: passOver(circles_); break;
      case BatchKind::onePoint: passOver(onePoint_); break;
      case BatchKind::twoPoints: passOver(twoPoints_); break;
      case BatchKind::rods: passOver(rods_); break;
      case BatchKind::hinges: passOver(hinges_); break;
    }
  }
}

void Solver::solve(const StepContext& step) {
  if (colouring_.batchCount() == 0) return;
  if (anyRestitution_) bounceAll(step);
  bodies_.markUnpushed();
  forEachRun(
      [&](auto batches, const Float4* /*restitutions*/, bool /*isAnchored*/) { warmStart(batches, bodies_.state()); });
  for (uint32_t substep = 0; substep < step.substeps; ++substep) {
    bodies_.accelerate(substep == 0);
    forEachRun([&]<class Batch>(std::span<Batch> batches, const Float4* /*restitutions*/, bool isAnchored) {
      if constexpr (kIsLink<Batch>) {
        push(batches, bodies_, 1 / step.h);
      } else {
        const Spring spring = std::is_same_v<Batch, CircleBatch> ? kCircleSpring : kPointSpring;
        const float hertz = spring.share * step.substepRate * (isAnchored ? kAnchorStiffening : 1);
        push(batches, bodies_, makeSoftness(hertz, spring.dampingRatio, step.h, 1.0F), 1 / step.h);
      }
    });
    bodies_.move(step.h);
    forEachRun(
        [&](auto batches, const Float4* /*restitutions*/, bool /*isAnchored*/) { relax(batches, bodies_.state()); });
  }
}

void Solver::bounceAll(const StepContext& step) {
  // A stored velocity is half a substep older than its position. Reflecting it as it is would lose energy.
  bodies_.addKick(0.5F);
  const size_t passes =
      std::clamp(kBounceBudgetInBatches / colouring_.batchCount(), kFewestBouncePasses, kMostBouncePasses);
  bool anyBounced = true;
  for (size_t pass = 0; pass < passes && anyBounced; ++pass) {
    anyBounced = false;
    forEachRun([&]<class Batch>(std::span<Batch> batches, const Float4* restitutions, bool /*isAnchored*/) {
      if constexpr (!kIsLink<Batch>) anyBounced |= bounce(batches, restitutions, bodies_.state(), step);
    });
  }
  bodies_.addKick(-0.5F);
}

}  // namespace scree
