#include "geometry/compound_shape.h"

#include <algorithm>
#include <new>
#include <utility>

#include "core/sort.h"

namespace scree {
namespace {

constexpr uint64_t kMostBytes = 1U << 29U;
// The bits of that many bytes of cells fit a part number.
static_assert(kMostBytes / sizeof(double) * Shape::kCellsPerWord <= 1U << 31U);

void writeEdges(const Piece& piece, Edges4* blocks) {
  for (uint32_t place = 0; place < kLanes * blocksFor(piece.count()); ++place) {
    const uint32_t i = std::min(place, piece.count() - 1);
    const Vec2 edge = piece.edge(i);
    const double span = length(edge);
    const Vec2f vertex = narrow(piece.vertex(i));
    const Vec2f normal = span > 0 ? narrow(-leftOf(edge) / span) : Vec2f{0, 1};
    Edges4& block = blocks[place / kLanes];
    const uint32_t lane = place % kLanes;
    if (lane == 0) block = Edges4{};
    block.x[lane] = vertex.x;
    block.y[lane] = vertex.y;
    block.normalX[lane] = normal.x;
    block.normalY[lane] = normal.y;
    block.length[lane] = static_cast<float>(span);
  }
}

}  // namespace

Figure::Layout Figure::layOut(ShapeList shapes) {
  uint64_t partCount = 0;
  uint64_t blockCount = 0;
  uint64_t cornerCount = 0;
  forEachPiece(shapes, [&](const Piece& piece) {
    ++partCount;
    blockCount += blocksFor(piece.count());
    cornerCount += piece.hasSeams() ? piece.count() : 0;
  });
  uint64_t mapCount = 0;
  forEachTileMap(shapes, [&](const Shape& /*tiles*/) { ++mapCount; });
  uint64_t end = sizeof(Figure);
  const auto past = [&](uint64_t bytes) { return static_cast<uint32_t>(end += bytes); };
  Layout layout;
  layout.partCount = static_cast<uint32_t>(partCount);
  layout.worldEdges = past(partCount * sizeof(Part));
  layout.localEdges = past(blockCount * sizeof(Edges4));
  layout.mapCount = static_cast<uint32_t>(mapCount);
  layout.maps = past(blockCount * sizeof(Edges4));
  layout.measure = past((mapCount + mapCount % 2) * sizeof(TileMap));
  layout.shapes = past(sizeof(Measure));
  layout.corners = past(shapes.size_bytes());
  layout.bytes = past(cornerCount * sizeof(Corner) + alignof(Figure) - 1) / alignof(Figure) * alignof(Figure);
  return end <= kMostBytes ? layout : Layout{};
}

Figure& Figure::create(std::byte* block, const Layout& layout, ShapeList shapes, const Measure& measure) {
  Figure& figure = *new (block) Figure;
  figure.layout_ = layout;
  figure.thickness = static_cast<float>(measure.thickness);
  *figure.at<Measure>(layout.measure) = measure;
  std::ranges::copy(shapes, figure.at<double>(layout.shapes));
  uint64_t hash = 0;
  for (const double word : shapes) hash = std::rotl((hash ^ std::bit_cast<uint64_t>(word)) + 1, 29) * kGoldenMultiplier;
  figure.stamp = static_cast<uint32_t>(hash % INT32_MAX) + 1;
  figure.writeParts(figure.shapes());
  figure.place({}, {1, 0});
  figure.sortParts(0, layout.partCount);
  if (layout.partCount > 0) figure.joinBoxes(0, layout.partCount);
  return figure;
}

void Figure::writeParts(ShapeList shapes) {
  Part* part = parts();
  uint32_t blockCount = 0;
  uint32_t cornerCount = 0;
  forEachPiece(shapes, [&](const Piece& piece) {
    const uint32_t firstCorner = piece.hasSeams() ? cornerCount : kNoCorners;
    *part++ = {Box::none(), Box::none(), blockCount, piece.count(), static_cast<float>(piece.radius()), firstCorner};
    writeEdges(piece, at<Edges4>(layout_.localEdges) + blockCount);
    blockCount += blocksFor(piece.count());
    if (!piece.hasSeams()) return;
    for (uint32_t i = 0; i < piece.count(); ++i) at<Corner>(layout_.corners)[cornerCount++] = piece.corner(i);
  });
  auto* map = at<TileMap>(layout_.maps);
  uint32_t firstPart = partCount();
  forEachTileMap(shapes, [&](const Shape& tiles) {
    new (map++) TileMap(tiles, firstPart);
    firstPart += static_cast<uint32_t>(tiles.first * tiles.second);
  });
}

const TileMap& Figure::mapOf(uint32_t part) const {
  return *(std::ranges::upper_bound(maps(), part, {}, &TileMap::firstPart) - 1);
}

template <class Wanted>
void Figure::forEachPartIn(uint32_t begin, uint32_t end, const Wanted& wanted, VisitPart visit) const {
  const uint32_t middle = (begin + end) / 2;
  if (middle == begin) {
    if (begin < end && wanted(parts()[begin].box)) visit(begin);
  } else if (wanted(parts()[middle].runBox)) {
    forEachPartIn(begin, middle, wanted, visit);
    forEachPartIn(middle, end, wanted, visit);
  }
}

void Figure::forEachPart(WantsBox wanted, VisitPart visit, Vec2f focus) const {
  forEachPartIn(0, partCount(), wanted, visit);
  for (const TileMap& map : maps()) map.forEachPart(wanted, visit, focus);
}

void Figure::forEachPartMeeting(Box box, VisitPart visit) const {
  forEachPartIn(0, partCount(), [&](Box own) { return own.meets(box); }, visit);
  for (const TileMap& map : maps()) map.forEachPartMeeting(box, visit);
}

void Figure::sortParts(uint32_t begin, uint32_t end) {
  if (end - begin <= 2) return;
  Box centres = Box::none();
  for (uint32_t i = begin; i < end; ++i) centres = centres.joined(Box::around(parts()[i].box.centre()));
  const Vec2f extent = centres.high() - centres.low();
  const auto keyOf = [&](const Part& part) {
    return std::pair(extent.x >= extent.y ? part.box.centre().x : part.box.centre().y, part.firstBlock);
  };
  heapSort<Part>({parts() + begin, parts() + end}, [&](const Part& p, const Part& q) { return keyOf(p) < keyOf(q); });
  sortParts(begin, (begin + end) / 2);
  sortParts((begin + end) / 2, end);
}

Box Figure::joinBoxes(uint32_t begin, uint32_t end) {
  const uint32_t middle = (begin + end) / 2;
  if (middle == begin) return parts()[begin].box;
  return parts()[middle].runBox = joinBoxes(begin, middle).joined(joinBoxes(middle, end));
}

void Figure::place(Vec2f origin, Vec2f turn) {
  origin_ = origin;
  turn_ = turn;
  for (Part& part : std::span(parts(), partCount())) {
    Boxes4 points{splat(kInfinity), splat(kInfinity), splat(kInfinity), splat(kInfinity)};
    for (uint32_t block = part.firstBlock; block < part.firstBlock + blocksFor(part.count); ++block) {
      const Edges4& local = at<Edges4>(layout_.localEdges)[block];
      const Float4 x = (local.x * turn.x - local.y * turn.y) + origin.x;
      const Float4 y = (local.y * turn.x + local.x * turn.y) + origin.y;
      at<Edges4>(layout_.worldEdges)[block] = {x, y, local.normalX * turn.x - local.normalY * turn.y,
                                               local.normalY * turn.x + local.normalX * turn.y, local.length};
      points = {min(points.minX, x), min(points.minY, y), min(points.minusMaxX, -x), min(points.minusMaxY, -y)};
    }
    const Transposed lanes = transpose(points.minX, points.minY, points.minusMaxX, points.minusMaxY);
    part.box = Box{min(min(lanes.x, lanes.y), min(lanes.z, lanes.w))}.grown(part.radius);
  }
  box_ = partCount() == 0 ? Box::none() : joinBoxes(0, partCount());
  for (TileMap& map : std::span(at<TileMap>(layout_.maps), layout_.mapCount)) {
    map.place(origin, turn);
    box_ = box_.joined(map.box());
  }
}

}  // namespace scree
