// Allocated frames: chains, allocators and the arena.
#include "countdown.h"
#include "support.h"

#include <yieldc/allocator.h>

#include <cstring>

namespace {

using Frame = Countdown<>;

class Frames : public testing::Test {
protected:
    void TearDown() override {
        yc_set_allocator(nullptr);
        EXPECT_EQ(heap_blocks(), blocks_before_);
    }

    void use_arena(std::size_t size) { yc_set_allocator(yc_arena_init(&arena_, buffer_, size)); }

    yc_arena arena_{};
    unsigned char buffer_[16384];
    long blocks_before_ = heap_blocks();
};

// Expects the values `first`, `first` - 1, ... 0, and then the end.
template <typename Generator> void expect_rest(Generator &frame, int first, long result) {
    for (int expected = first; expected >= 0; expected--) {
        int value = -1;
        ASSERT_EQ(frame.next(&value), YC_VALUE);
        ASSERT_EQ(value, expected);
    }
    EXPECT_EQ(frame.next(), YC_DONE);
    EXPECT_EQ(frame.result, result);
}

void advance(Frame &frame, int count) {
    while (count-- > 0)
        ASSERT_EQ(frame.next(), YC_VALUE);
}

TEST_F(Frames, ADeepChainRunsClonesAndUnwindsOnASmallStack) {
    const yc_fiber_function body = [](void *) -> void * {
        constexpr int depth = 50000;
        Frame frame = Frame::from(depth);
        advance(frame, depth);
        Frame copy = frame;
        EXPECT_TRUE(yc_duplicate_chain(&copy.chain));
        expect_rest(frame, 0, depth / 2 * (depth + 1L));
        Frame::destroy(&copy);
        EXPECT_EQ(Frame::cancelled.size(), std::size_t{depth});
        return nullptr;
    };
    yc_fiber *fiber = yc_fiber_create_private(body, nullptr, 65536);
    EXPECT_EQ(yc_fiber_resume(fiber, nullptr, nullptr), YC_FIBER_OK);
    yc_fiber_destroy(fiber);
}

TEST_F(Frames, TheDefaultAllocatorStacksFramesInFewBlocks) {
    Frame frame = Frame::from(1000);
    advance(frame, 1000);
    EXPECT_LT(heap_blocks() - blocks_before_, 10);
    Frame::destroy(&frame);
}

TEST_F(Frames, UnwindingCancelsInnermostFirst) {
    Frame frame = Frame::from(9);
    advance(frame, 4);
    Frame::destroy(&frame);
    EXPECT_EQ(Frame::cancelled, (std::vector<int>{6, 7, 8, 9}));
}

TEST_F(Frames, AlignmentIsHonouredByEveryAllocator) {
    using Wide = Countdown<256>;
    Wide frame = Wide::from(40);
    expect_rest(frame, 40, 820);
    void *root = yc_allocate(&Wide::type);
    EXPECT_EQ(unboxed(root) % 256, 0);
    yc_release(root);
    yc_set_allocator(yc_arena_init(&arena_, buffer_ + 1, sizeof buffer_ - 1));
    frame = Wide::from(10);
    expect_rest(frame, 10, 55);
    EXPECT_FALSE(Wide::misaligned);
}

TEST_F(Frames, FramesOfAnySizeShareAChain) {
    yc_chain chain{};
    yc_io io{nullptr, nullptr, nullptr, &chain};
    std::vector<yc_type> types(40, yc_type{});
    std::vector<std::pair<unsigned char *, const yc_type *>> frames;
    for (std::size_t i = 0; i < types.size(); i++) {
        types[i].align = std::size_t{1} << (i % 8);
        types[i].size = types[i].align * (1 + i * i % 700);
    }
    unsigned random = 1;
    for (int turn = 0; turn < 4000; turn++) {
        random = random * 1103515245 + 12345;
        if (frames.empty() || (random >> 20) % 2 == 0) {
            const yc_type &type = types[(random >> 8) % types.size()];
            auto *frame = static_cast<unsigned char *>(yc_push(&io, &type));
            ASSERT_EQ(unboxed(frame) % type.align, 0U);
            ASSERT_EQ(frame[0], 0);
            std::memset(frame, static_cast<int>(frames.size() % 255 + 1), type.size);
            frames.emplace_back(frame, &type);
        } else {
            const auto [frame, type] = frames.back();
            frames.pop_back();
            ASSERT_EQ(chain.innermost, frame);
            ASSERT_EQ(frame[0], frames.size() % 255 + 1);
            ASSERT_EQ(frame[type->size - 1], frames.size() % 255 + 1);
            yc_pop(&io, nullptr);
        }
    }
    yc_unwind(&chain);
}

TEST_F(Frames, EachGoesBackToTheAllocatorThatItCameFrom) {
    Frame frame = Frame::from(30);
    advance(frame, 10);
    use_arena(sizeof buffer_);
    advance(frame, 10);
    const std::size_t used = arena_.used;
    EXPECT_GE(used, 10 * sizeof(Frame));
    EXPECT_EQ(yc_set_allocator(nullptr), &arena_.allocator);
    advance(frame, 10);
    EXPECT_EQ(arena_.used, used);
    expect_rest(frame, 0, 465);
    EXPECT_EQ(arena_.used, 0U);
}

TEST_F(Frames, AFailureStaysUntilTheChainIsUnwound) {
    use_arena(500);
    Frame frame = Frame::from(100);
    std::size_t values = 0;
    while (frame.next() == YC_VALUE)
        values++;
    yc_set_allocator(nullptr);
    EXPECT_EQ(frame.next(), YC_NO_MEMORY);
    Frame::destroy(&frame);
    EXPECT_EQ(Frame::cancelled.size(), values);
    EXPECT_EQ(arena_.used, 0U);
}

TEST_F(Frames, TheHeapRunningOutIsAFailureToo) {
    Frame frame = Frame::from(3);
    advance(frame, 2);
    {
        const NoMemory no_memory;
        EXPECT_EQ(frame.next(), YC_NO_MEMORY);
        EXPECT_EQ(yc_allocate(&Frame::type), nullptr);
    }
    Frame::destroy(&frame);
}

TEST_F(Frames, ACloneGoesOnAloneAndStacksInCallOrder) {
    use_arena(sizeof buffer_);
    Frame frame = Frame::from(20);
    advance(frame, 14);
    const std::size_t used = arena_.used;
    Frame copy = frame;
    ASSERT_TRUE(yc_duplicate_chain(&copy.chain));
    EXPECT_EQ(arena_.used, 2 * used);
    EXPECT_GT(copy.chain.innermost, buffer_ + arena_.used - 2 * sizeof(Frame));
    expect_rest(copy, 6, 210);
    EXPECT_EQ(arena_.used, used);
    expect_rest(frame, 6, 210);
}

TEST_F(Frames, ACloneWithoutMemoryFailsAndLeavesTheOriginal) {
    Frame frame = Frame::from(20);
    advance(frame, 14);
    use_arena(400);
    Frame copy = frame;
    EXPECT_FALSE(yc_duplicate_chain(&copy.chain));
    EXPECT_EQ(arena_.used, 0U);
    EXPECT_EQ(copy.next(), YC_NO_MEMORY);
    yc_set_allocator(nullptr);
    expect_rest(frame, 6, 210);
}

TEST_F(Frames, AnArenaReusesABlockOnceThoseAboveItAreReleased) {
    const yc_allocator &allocator = *yc_arena_init(&arena_, buffer_, 1000);
    void *lower = allocator.allocate(allocator.context, 100, 1);
    void *upper = allocator.allocate(allocator.context, 100, 64);
    const std::size_t used = arena_.used;
    EXPECT_EQ(allocator.allocate(allocator.context, 800, 1), nullptr);
    EXPECT_EQ(allocator.allocate(allocator.context, SIZE_MAX, 1), nullptr);
    allocator.release(allocator.context, lower, 100);
    EXPECT_EQ(arena_.used, used);
    allocator.release(allocator.context, upper, 100);
    EXPECT_EQ(arena_.used, 0U);
}

} // namespace
