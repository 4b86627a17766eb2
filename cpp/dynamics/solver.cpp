// The order of the passes. What comes before them is in solver_setup.cpp.
#include "dynamics/solver.h"

#include <algorithm>

#include "core/threads.h"

namespace scree {
namespace {

/// A ball between two walls would never finish; what is left goes to the substeps, which do not bounce. A crowd
/// needs few passes, and a small scene can afford the many that a row of touching balls takes.
constexpr uint32_t kFewestBouncePasses = 4;
constexpr uint32_t kMostBouncePasses = 128;
constexpr uint32_t kBounceBudgetInBatches = 4096;
/// With fewer, a pass is over before another thread has had the news.
constexpr uint32_t kFewestSharedBatches = 128;

}  // namespace

void Solver::forEachHome(Callback<void(Region&)> pass) {
  forEachTask(homeCount_, batchCount_ >= kFewestSharedBatches, [&](uint32_t home) { pass(homes_[home].region); });
}

// The border moves all its bodies as a region does, but a guest's motion is then replaced by the one from its home.
void Solver::solve(const StepContext& step) {
  if (batchCount_ == 0) return;
  if (canBounce_) bounce(step);
  SolverBodies& border = border_.bodies();
  const auto begin = [&](Region& region) {
    if (canBounce_) region.bodies().addKick(-0.5F);
    region.bodies().markUnpushed();
  };
  forEachHome([&](Region& region) {
    begin(region);
    region.warmStartAll();
  });
  begin(border_);
  border.withGuests(guests_, [&] { border_.warmStartAll(); });

  for (uint32_t substep = 0; substep < step.substeps; ++substep) {
    forEachHome([&](Region& region) { region.bodies().accelerate(substep == 0); });
    border.accelerate(substep == 0);
    border.withMovingGuests(guests_, [&] { border_.pushAll(step); });
    forEachHome([&](Region& region) {
      region.pushAll(step);
      region.bodies().move(step.h);
      region.relaxAll();
    });
    border.move(step.h);
    border.withGuests(guests_, [&] { border_.relaxAll(); });
  }
}

// A stored velocity is half a substep older than its position, and reflecting it as it is would lose energy. So this
// adds half a kick, which solve() takes back.
void Solver::bounce(const StepContext& step) {
  const uint32_t passes = std::clamp(kBounceBudgetInBatches / batchCount_, kFewestBouncePasses, kMostBouncePasses);
  border_.bodies().addKick(0.5F);
  bool isQuiet = false;
  for (uint32_t pass = 0; pass < passes && !isQuiet; ++pass) {
    isQuiet = everyTask(homeCount_, batchCount_ >= kFewestSharedBatches, [&](uint32_t home) {
      Region& region = homes_[home].region;
      if (pass == 0) region.bodies().addKick(0.5F);
      return !region.bounceAll(step);
    });
    border_.bodies().withGuests(guests_, [&] { isQuiet &= !border_.bounceAll(step); });
  }
}

void Solver::store(ContactLists& contacts, const StepContext& step, Bodies& bodies) {
  if (batchCount_ == 0) return;
  // First, so that a guest's home has the last word.
  border_.store(contacts, step, bodies);
  forEachHome([&](Region& region) { region.store(contacts, step, bodies); });
}

Touch Solver::touchOf(const ContactLists& contacts, uint32_t contact) const {
  const auto [a, b] = contacts.bodiesOf(contact);
  const Region& region = crosses(a, b) ? border_ : homes_[a / kRegionSize].region;
  return region.touchOf(contacts, contact, seats_[contact]);
}

}  // namespace scree
