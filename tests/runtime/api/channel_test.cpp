// Bounded channels between tasks on the shared stack.
#include "tasks.h"

#include <thread>

namespace {

class Channel : public TaskTest {
protected:
    void TearDown() override {
        TaskTest::TearDown();
        EXPECT_EQ(yc_channel_destroy(channel), YC_TASK_OK);
    }

    yc_task_status send(char letter) { return yc_channel_send(channel, &letter); }
    yc_task_status try_send(char letter) { return yc_channel_try_send(channel, &letter); }

    // Logs its own name and the letter that it gets.
    yc_task spawn_receiver(char name) {
        return spawn([this, name] {
            char letter = '-';
            yc_channel_receive(channel, &letter);
            log += {name, letter};
        });
    }

    yc_channel *channel = yc_channel_create(1, 2);
};

TEST_F(Channel, ASenderWaitsOnceItIsFull) {
    const yc_task sender = spawn([&] {
        for (const char letter : std::string("abcdefg"))
            EXPECT_EQ(send(letter), YC_TASK_OK);
        yc_channel_close(channel);
    });
    EXPECT_EQ(yc_channel_try_receive(channel, nullptr), YC_TASK_NOT_READY);
    yc_task_yield();
    EXPECT_EQ(info(sender).state, YC_TASK_STATE_SENDING);
    EXPECT_EQ(try_send('x'), YC_TASK_NOT_READY);
    EXPECT_EQ(yc_channel_try_receive(channel, nullptr), YC_TASK_OK);
    for (char letter = 0; yc_channel_receive(channel, &letter) == YC_TASK_OK;)
        log += letter;
    EXPECT_EQ(log, "bcdefg");
}

TEST_F(Channel, ALatecomerCannotTakeAWaitersValue) {
    spawn_receiver('1');
    const yc_task second = spawn_receiver('2');
    yc_task_yield();
    EXPECT_EQ(info(second).state, YC_TASK_STATE_RECEIVING);
    send('a');
    send('b');
    EXPECT_EQ(yc_channel_try_receive(channel, nullptr), YC_TASK_NOT_READY);
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
    EXPECT_EQ(log, "1a2b");
}

TEST_F(Channel, ACancelledReceiverLosesNoValue) {
    const yc_task woken = spawn_receiver('1');
    const yc_task waiting = spawn_receiver('2');
    spawn_receiver('3');
    yc_task_yield();
    send('a');
    yc_task_cancel(waiting);
    yc_task_cancel(woken);
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
    EXPECT_EQ(log, "3a");
}

TEST_F(Channel, ACancelledSenderLosesNoRoom) {
    send('a');
    send('b');
    const yc_task woken = spawn([&] { send('x'); });
    yc_task_yield();
    yc_channel_receive(channel, nullptr);
    yc_task_cancel(woken);
    EXPECT_EQ(try_send('c'), YC_TASK_OK);
    EXPECT_EQ(try_send('d'), YC_TASK_NOT_READY);
}

TEST_F(Channel, ClosingTurnsSendersAwayAndKeepsWhatWasSent) {
    send('a');
    send('b');
    for (int i = 0; i < 2; i++)
        spawn([&] { EXPECT_EQ(send('x'), YC_TASK_CLOSED); });
    yc_task_yield();
    yc_channel_receive(channel, nullptr);
    yc_channel_close(channel);
    spawn_receiver('1');
    spawn_receiver('2');
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
    EXPECT_EQ(log, "1b2-");
    EXPECT_EQ(try_send('y'), YC_TASK_CLOSED);
}

TEST_F(Channel, ItOutlastsEveryWaitForIt) {
    spawn_receiver('1');
    EXPECT_EQ(yc_channel_receive(channel, nullptr), YC_TASK_DEADLOCK);
    EXPECT_EQ(yc_channel_destroy(channel), YC_TASK_BUSY);
    yc_channel_close(channel);
    EXPECT_EQ(yc_channel_destroy(channel), YC_TASK_BUSY);
    yc_scheduler_run();
    EXPECT_EQ(log, "1-");
}

TEST_F(Channel, BadSizesAndOtherThreadsAreRefused) {
    EXPECT_EQ(yc_channel_create(4, 0), nullptr);
    EXPECT_EQ(yc_channel_create(16, SIZE_MAX / 16 + 2), nullptr);
    std::thread([&] {
        EXPECT_EQ(send('a'), YC_TASK_WRONG_THREAD);
        yc_task_current();
        EXPECT_EQ(yc_channel_close(channel), YC_TASK_WRONG_THREAD);
    }).join();
}

TEST_F(Channel, ValuesOfNoSizeMakeASemaphore) {
    yc_channel *tokens = yc_channel_create(0, 1);
    EXPECT_EQ(yc_channel_try_send(tokens, nullptr), YC_TASK_OK);
    EXPECT_EQ(yc_channel_try_send(tokens, nullptr), YC_TASK_NOT_READY);
    EXPECT_EQ(yc_channel_try_receive(tokens, nullptr), YC_TASK_OK);
    EXPECT_EQ(yc_channel_try_receive(tokens, nullptr), YC_TASK_NOT_READY);
    yc_channel_destroy(tokens);
}

} // namespace
