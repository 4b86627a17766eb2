#pragma once

#include <algorithm>

#include "core/vec2.h"

namespace scree {

/// The overlaps that pass for rigid at one kind of contact, as shares of the thickness.
struct OverlapTolerance {
  /// Past it, more substeps are called for...
  float lenient;
  /// ...and then so many that it falls to this.
  float strict;
};

/// A pile of circles then loses under 3% of its height.
constexpr OverlapTolerance kCircleTolerance{0.085F, 0.062F};
/// A corner can sink deeper before the pile loses as much area.
constexpr OverlapTolerance kCornerTolerance{0.13F, 0.13F};
/// Between flat faces, overlap is easy to see.
constexpr OverlapTolerance kFaceTolerance{0.13F, 0.02F};
/// Of any one contact, however many others are fine.
constexpr float kWorstOverlap = 0.75F;

/// How deep the contacts would be if they bore their present loads at the usual substeps. Unlike how deep they are,
/// that does not fall as substeps rise. Overlaps are shares of the thickness.
struct OverlapEstimate {
  /// Of the overlaps, which weight the next three sums: so a deep pile counts however many bodies lie idle beside it.
  float weight = 0;
  /// Of the overlap over each tolerance.
  float lenient = 0;
  float strict = 0;
  /// As `lenient`, of the overlap that the contacts have now, as far as their loads explain it.
  float present = 0;
  float worst = 0;
  /// The normal forces on all that cannot be pushed.
  Vec2f support;

  void add(const OverlapEstimate& more) {
    *this = {weight + more.weight,   lenient + more.lenient,      strict + more.strict,
             present + more.present, std::max(worst, more.worst), support + more.support};
  }
};

}  // namespace scree
