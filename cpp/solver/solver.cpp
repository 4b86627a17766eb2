// The order of the passes. What comes before them is in solver_setup.cpp.
#include "solver/solver.h"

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

void Solver::forEachHome(Callback<void(Home&)> pass) {
  forEachTask(homeCount_, batchCount_ >= kFewestSharedBatches, [&](uint32_t home) { pass(homes_[home]); });
}

// The border and its home both accelerate and move a guest. The border's acceleration counts, and the home's move.
void Solver::solve(const StepContext& step) {
  if (batchCount_ == 0) return;
  if (canBounce_) bounce(step);
  SolverBodies& border = border_.bodies();
  const auto begin = [&](Region& region) {
    if (canBounce_) region.bodies().addKick(-0.5F);
    region.bodies().markUnpushed();
  };
  forEachHome([&](Home& home) {
    begin(home.region);
    home.region.warmStartAll();
  });
  begin(border_);

  for (uint32_t substep = 0; substep < step.substeps; ++substep) {
    border.fetch(guests_);
    if (substep == 0) {
      border_.warmStartAll();
    } else {
      border_.relaxAll();
    }
    border.accelerate(substep == 0);
    border_.pushAll(step);
    forEachHome([&](Home& home) {
      home.region.bodies().accelerate(substep == 0);
      border.sendHome(home.guests);
      home.region.pushAll(step);
      home.region.bodies().move(step.h);
      home.region.relaxAll();
    });
    border.move(step.h);
  }
  border.withGuests(guests_, [&] { border_.relaxAll(); });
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
  forEachHome([&](Home& home) { home.region.store(contacts, step, bodies); });
}

Touch Solver::touchOf(const ContactLists& contacts, uint32_t contact) const {
  const auto [a, b] = contacts.bodiesOf(contact);
  const Region& region = crosses(a, b) ? border_ : homes_[a / kRegionSize].region;
  return region.touchOf(contacts, contact, seats_[contact]);
}

}  // namespace scree
