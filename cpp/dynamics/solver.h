#pragma once

#include "dynamics/circle_batch.h"
#include "dynamics/colouring.h"
#include "dynamics/link_batch.h"
#include "dynamics/point_batch.h"
#include "dynamics/solver_bodies.h"

namespace scree {

/// The soft step (Erin Catto, "Solver2D"), on the bodies that have contacts or links: collide once, then take substeps
/// of accelerate, push, move, relax.
class Solver {
 public:
  /// Takes all the memory that the step needs, and changes nothing outside the solver.
  [[nodiscard]] bool prepare(const ContactLists& contacts, const Bodies& bodies, const Walls& walls,
                             const StepContext& step);
  void solve(const StepContext& step);
  void store(ContactLists& contacts, const StepContext& step, Bodies& bodies) const;

  /// How many of the contacts have no gap.
  [[nodiscard]] uint32_t touchingCount() const { return touchingCount_; }
  /// After solve(), and until the next prepare(). `contacts` are the ones that it was prepared with.
  [[nodiscard]] Touch touchOf(const ContactLists& contacts, uint32_t contact) const;

 private:
  template <class Batch>
  struct Batches {
    Buffer<Batch> items;
    /// Per batch; apart from it because most passes have no use for it.
    Buffer<Float4> restitutions;

    [[nodiscard]] bool reserve(size_t count) {
      return items.reserveScratch(count) && restitutions.reserveScratch(count);
    }
  };

  // solver_setup.cpp
  void prepareCircles(const ContactLists& contacts, const Colouring::Run& run);
  template <uint32_t Points>
  void preparePoints(const ContactLists& contacts, Batches<PointBatch<Points>>& batches);
  template <class Batch>
  Float4 prepareMaterials(Batch& batch, const Colouring::Seats& seats);

  /// Calls `pass(batches, restitutions, isAnchored)` for each run.
  template <class Pass>
  void forEachRun(Pass pass);
  void bounceAll(const StepContext& step);

  Colouring colouring_;
  SolverBodies bodies_;
  Batches<CircleBatch> circles_;
  Batches<PointBatch<1>> onePoint_;
  Batches<PointBatch<2>> twoPoints_;
  Batches<RodBatch> rods_;
  Batches<HingeBatch> hinges_;
  bool anyRestitution_ = false;
  uint32_t touchingCount_ = 0;
};

}  // namespace scree
