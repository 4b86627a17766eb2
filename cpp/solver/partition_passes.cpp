// Each pass over a region's batches, colour by colour.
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
/// A contact with an anchor has only one body that gives, and can bear a stiffer spring.
constexpr float kAnchorStiffening = 2;

}  // namespace

template <class Pass>
void Region::forEachRun(Pass pass) {
  for (const Colouring::Run& run : colouring_.runs()) {
    withBatchesOf(run.kind, [&](auto& batches) {
      pass(std::span(&batches.items[run.begin], run.end - run.begin), &batches.restitutions[run.begin], run.isAnchored);
    });
  }
}

bool Region::bounceAll(const StepContext& step) {
  bool anyBounced = false;
  forEachRun([&]<class Batch>(std::span<Batch> batches, const Float4* restitutions, bool /*isAnchored*/) {
    if constexpr (!LinkBatch<Batch>)
      anyBounced |= anyRestitution_ && bounce(batches, restitutions, bodies_.state(), step);
  });
  return anyBounced;
}

void Region::warmStartAll() {
  forEachRun(
      [&](auto batches, const Float4* /*restitutions*/, bool /*isAnchored*/) { warmStart(batches, bodies_.state()); });
}

void Region::pushAll(const StepContext& step) {
  forEachRun([&]<class Batch>(std::span<Batch> batches, const Float4* /*restitutions*/, bool isAnchored) {
    if constexpr (LinkBatch<Batch>) {
      push(batches, bodies_, 1 / step.h);
    } else {
      const Spring spring = std::is_same_v<Batch, CircleBatch> ? kCircleSpring : kPointSpring;
      const float hertz = spring.share * step.substepRate * (isAnchored ? kAnchorStiffening : 1);
      push(batches, bodies_, makeSoftness(hertz, spring.dampingRatio, step.h, 1.0F), 1 / step.h);
    }
  });
}

void Region::relaxAll() {
  forEachRun(
      [&](auto batches, const Float4* /*restitutions*/, bool /*isAnchored*/) { relax(batches, bodies_.state()); });
}

}  // namespace scree
