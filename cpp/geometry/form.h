#pragma once

#include "geometry/figure.h"

namespace scree {

/// The convex parts of any body as it stands in the world: those of a Figure, or one disc or box.
class Form {
 public:
  explicit Form(const Figure& figure) : figure_(&figure), box_(figure.box()), thickness_(figure.thickness) {}
  explicit Form(Disc disc) : box_(Box::around(disc)), thickness_(disc[kRadiusLane]) {
    edges_.x = splatLane<0>(disc);
    edges_.y = splatLane<1>(disc);
  }
  explicit Form(Box box) : box_(box), count_(kLanes) {
    const Vec2f low = box.low();
    const Vec2f high = box.high();
    const Vec2f size = high - low;
    edges_ = {Float4{low.x, high.x, high.x, low.x}, Float4{low.y, low.y, high.y, high.y}, Float4{0, 1, 0, -1},
              Float4{-1, 0, 1, 0}, Float4{size.x, size.y, size.x, size.y}};
  }

  /// Null for a disc or a box.
  [[nodiscard]] const Figure* figure() const { return figure_; }
  [[nodiscard]] Box box() const { return box_; }
  [[nodiscard]] float thickness() const { return thickness_; }

  [[nodiscard]] uint32_t partCount() const { return figure_ != nullptr ? figure_->partCount() : 1; }
  [[nodiscard]] Box boxOfPart(uint32_t i) const { return figure_ != nullptr ? figure_->boxOfPart(i) : box_; }
  /// Good for as long as the Form is.
  [[nodiscard]] Convex part(uint32_t i) const {
    return figure_ != nullptr ? figure_->part(i) : Convex{&edges_, count_, thickness_};
  }

  /// As in Figure.
  template <class Wanted, class Visit>
  void forEachPart(const Wanted& wanted, const Visit& visit) const {
    if (partCount() > 1) {
      figure_->forEachPart(wanted, visit);
    } else if (wanted(box_)) {
      visit(0U);
    }
  }

  template <class Visit>
  void forEachPartMeeting(Box box, const Visit& visit) const {
    forEachPart([&](Box own) { return own.meets(box); }, visit);
  }

 private:
  const Figure* figure_ = nullptr;
  Box box_;
  float thickness_ = 0;
  uint32_t count_ = 1;
  Edges4 edges_{};
};

/// Visits, in ascending order, the numbers of each two parts whose boxes are within `reach` of each other.
template <class Visit>
void forEachPartPair(const Form& a, const Form& b, float reach, const Visit& visit) {
  a.forEachPartMeeting(b.box().grown(reach), [&](uint32_t partA) {
    b.forEachPartMeeting(a.boxOfPart(partA).grown(reach), [&](uint32_t partB) { visit(partA, partB); });
  });
}

}  // namespace scree
