// Each pass over a partition's batches, colour by colour.
#include "solver/partition.h"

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
/// A contact with a static proxy has only one body that gives, and can bear a stiffer spring.
constexpr float kProxyStiffening = 2;

}  // namespace

template <class Pass>
void Partition::forEachRun(Pass pass) {
  for (const Colouring::Run& run : colouring_.runs()) {
    withBatchesOf(run.kind, [&](auto& batches) {
      pass(std::span(&batches.items[run.begin], run.end - run.begin), &batches.restitutions[run.begin], run.hasProxy);
    });
  }
}

bool Partition::applyRestitution(const StepContext& step) {
  bool anyBounced = false;
  forEachRun([&]<class Batch>(std::span<Batch> batches, const Float4* restitutions, bool /*hasProxy*/) {
    if constexpr (!LinkBatch<Batch>)
      anyBounced |= anyRestitution_ && scree::applyRestitution(batches, restitutions, bodies_.state(), step);
  });
  return anyBounced;
}

void Partition::warmStartAll() {
  forEachRun(
      [&](auto batches, const Float4* /*restitutions*/, bool /*hasProxy*/) { warmStart(batches, bodies_.state()); });
}

void Partition::solveWithBias(const StepContext& step) {
  forEachRun([&]<class Batch>(std::span<Batch> batches, const Float4* /*restitutions*/, bool hasProxy) {
    if constexpr (LinkBatch<Batch>) {
      scree::solveWithBias(batches, bodies_, 1 / step.h);
    } else {
      const Spring spring = std::is_same_v<Batch, CircleBatch> ? kCircleSpring : kPointSpring;
      const float hertz = spring.share * step.substepRate * (hasProxy ? kProxyStiffening : 1);
      scree::solveWithBias(batches, bodies_, makeSoftness(hertz, spring.dampingRatio, step.h, 1.0F), 1 / step.h);
    }
  });
}

void Partition::relaxAll() {
  forEachRun([&](auto batches, const Float4* /*restitutions*/, bool /*hasProxy*/) { relax(batches, bodies_.state()); });
}

}  // namespace scree
