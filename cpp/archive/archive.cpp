#include "archive/archive.h"

namespace scree {
namespace {

struct SectionHead {
  uint32_t tag;
  /// Bytes after the head.
  uint32_t length;
};

}  // namespace

void ArchiveWriter::section(SectionTag tag, Callback<void()> write) {
  const uint32_t start = bytes_.size();
  put(SectionHead{});
  write();
  const SectionHead head{tag.letters, static_cast<uint32_t>(bytes_.size() - start - sizeof head)};
  if (hasRoom_) std::memcpy(&bytes_[start], &head, sizeof head);
}

void ArchiveWriter::putBytes(std::span<const std::byte> bytes) {
  if (!bytes.empty() && makeRoom(bytes.size()))
    std::memcpy(bytes_.extend(static_cast<uint32_t>(bytes.size())), bytes.data(), bytes.size());
}

void ArchiveWriter::putCounted(uint32_t recordSize, Callback<void()> write) {
  const uint32_t start = bytes_.size();
  put(ListHead{});
  write();
  const ListHead head{static_cast<uint32_t>((bytes_.size() - start - sizeof head) / recordSize), recordSize};
  if (hasRoom_) std::memcpy(&bytes_[start], &head, sizeof head);
}

void ArchiveReader::section(SectionTag tag, Callback<void()> read) {
  rest_ = {};
  bool isFound = false;
  ArchiveReader frames(all_);
  while (frames.isWell() && !frames.isAtEnd()) {
    const auto head = frames.take<SectionHead>();
    const std::byte* const content = frames.takeBytes(head.length);
    if (content == nullptr || head.tag != tag.letters) continue;
    frames.require(!std::exchange(isFound, true));
    rest_ = {content, head.length};
    knownBytes_ += sizeof head + head.length;
  }
  isFramed_ = frames.isWell() && isFramed_;
  if (!require(isFramed_)) return;
  read();
  requireKnown(isAtEnd());
}

// A section that is unknown may well explain any other fault.
ArchiveReader::Verdict ArchiveReader::verdict() const {
  if (isNewer_ || (isFramed_ && knownBytes_ != all_.size())) return Verdict::newer;
  if (ranOut_) return Verdict::outOfMemory;
  return isWell_ ? Verdict::good : Verdict::impossible;
}

ListHead ArchiveReader::takeHead(uint32_t knownSize) {
  const ListHead none{0, knownSize};
  // An older writer's section ends before this list.
  if (isAtEnd()) return none;
  const auto head = take<ListHead>();
  const bool isGood = require(head.recordSize > 0 && head.recordSize % sizeof(uint32_t) == 0) &&
                      require(uint64_t{head.count} * head.recordSize <= rest_.size()) &&
                      requireKnown(head.recordSize <= knownSize);
  return isGood ? head : none;
}

}  // namespace scree
