// Locks, groups and polite stops, among fibers on the shared stack.
#include "tasks.h"

#include <yieldc/sync.h>

#include <thread>
#include <vector>

namespace {

class Sync : public TaskTest {
protected:
    yc_task spawn_locker(char name) {
        return spawn([this, name] {
            ASSERT_EQ(yc_mutex_lock(&mutex), YC_TASK_OK);
            const yc::unlock_guard guard(mutex);
            log += name;
            yc_task_yield();
            log += name;
        });
    }

    yc_task spawn_acquirer(char name) {
        return spawn([this, name] { log += yc_semaphore_acquire(&semaphore) ? '-' : name; });
    }

    // Logs its name when it is cancelled or stopped.
    yc_task spawn_parked(char name) {
        return spawn([this, name] {
            std::pair<std::string *, char> entry(&log, name);
            const auto note = [](void *pointer) {
                const auto &[text, letter] =
                    *static_cast<std::pair<std::string *, char> *>(pointer);
                *text += letter;
            };
            yc_fiber_cleanup cleanup;
            yc_fiber_push_cleanup(&cleanup, note, &entry);
            EXPECT_EQ(yc_task_park(), YC_TASK_STOPPED);
            yc_fiber_pop_cleanup(&cleanup);
            note(&entry);
        });
    }

    yc_mutex mutex = YC_MUTEX_INIT;
    yc_semaphore semaphore = YC_SEMAPHORE_INIT(1);
    yc_event event = YC_EVENT_INIT;
    yc_group group = YC_GROUP_INIT;
};

TEST_F(Sync, AMutexGoesToItsWaitersInOrder) {
    EXPECT_EQ(yc_mutex_lock(&mutex), YC_TASK_OK);
    EXPECT_EQ(yc_mutex_lock(&mutex), YC_TASK_DEADLOCK);
    const yc_task first = spawn_locker('a');
    spawn_locker('b');
    spawn_locker('c');
    yc_task_yield();
    EXPECT_EQ(info(first).state, YC_TASK_STATE_LOCKING);
    EXPECT_EQ(info(first).joining, yc_task_current());
    EXPECT_EQ(yc_mutex_unlock(&mutex), YC_TASK_OK);
    EXPECT_EQ(yc_mutex_try_lock(&mutex), YC_TASK_NOT_READY);
    EXPECT_EQ(yc_mutex_unlock(&mutex), YC_TASK_BUSY);
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
    EXPECT_EQ(log, "aabbcc");
    EXPECT_EQ(yc_mutex_unlock(&mutex), YC_TASK_BUSY);
}

TEST_F(Sync, ACancelledWaiterPassesOnItsMutexOrPermit) {
    yc_mutex_lock(&mutex);
    yc_semaphore_acquire(&semaphore);
    const yc_task victims[] = {spawn_locker('a'), spawn_locker('b'), spawn_acquirer('x')};
    spawn_locker('c');
    spawn_acquirer('y');
    yc_task_yield();
    yc_mutex_unlock(&mutex);
    yc_semaphore_release(&semaphore);
    for (const yc_task victim : victims)
        yc_task_cancel(victim);
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
    EXPECT_EQ(log, "cyc");
    EXPECT_EQ(yc_mutex_try_lock(&mutex), YC_TASK_OK);
    EXPECT_EQ(yc_semaphore_try_acquire(&semaphore), YC_TASK_NOT_READY);
}

TEST_F(Sync, ASemaphoreLetsInAsManyAsItHasPermits) {
    for (const char name : {'a', 'b', 'c', 'd'})
        spawn_acquirer(name);
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_DEADLOCK);
    yc_semaphore_release(&semaphore);
    yc_semaphore_release(&semaphore);
    EXPECT_EQ(yc_semaphore_try_acquire(&semaphore), YC_TASK_NOT_READY);
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_DEADLOCK);
    EXPECT_EQ(log, "abc");
}

TEST_F(Sync, AnEventWakesAllEvenIfItIsResetAtOnce) {
    for (const char name : {'a', 'b', 'c'})
        spawn([this, name] { log += yc_event_wait(&event) ? '-' : name; });
    yc_task_yield();
    yc_event_set(&event);
    EXPECT_EQ(yc_event_wait(&event), YC_TASK_OK);
    yc_event_reset(&event);
    EXPECT_EQ(yc_event_wait(&event), YC_TASK_DEADLOCK);
    EXPECT_EQ(log, "abc");
}

TEST_F(Sync, ALockWithWaitersRefusesAnotherThread) {
    spawn([&] { yc_event_wait(&event); });
    yc_task_yield();
    std::thread([&] { EXPECT_EQ(yc_event_set(&event), YC_TASK_WRONG_THREAD); }).join();
}

TEST_F(Sync, AGroupOnTheSharedStackJoinsAndForgetsItsMembers) {
    const yc_task owner = spawn([&] {
        yc_group local = YC_GROUP_INIT;
        const yc_task early = spawn([&] { log += 'e'; });
        yc_task_yield();
        const yc_task late = spawn([&] {
            const Pattern<900> pattern(1);
            yc_task_sleep(millisecond);
            log += 'l';
        });
        EXPECT_EQ(yc_group_add(&local, late), YC_TASK_OK);
        EXPECT_EQ(yc_group_add(&local, early), YC_TASK_OK);
        EXPECT_EQ(yc_group_add(&local, late), YC_TASK_BUSY);
        EXPECT_EQ(yc_task_join(late, nullptr), YC_TASK_BUSY);
        EXPECT_EQ(yc_task_detach(late), YC_TASK_BUSY);
        EXPECT_EQ(yc_group_join(&local), YC_TASK_OK);
        EXPECT_EQ(yc_task_find(early, nullptr), YC_TASK_UNKNOWN);
        EXPECT_EQ(yc_task_find(late, nullptr), YC_TASK_UNKNOWN);
        log += 'o';
    });
    EXPECT_EQ(yc_task_join(owner, nullptr), YC_TASK_OK);
    EXPECT_EQ(log, "elo");
}

TEST_F(Sync, AGuardCancelsTheMembersOldestFirstAndTellsTheJoiner) {
    {
        yc::task_group scope;
        for (const char name : {'a', 'b', 'c'})
            yc_group_add(&scope, spawn_parked(name));
        spawn([&] { log += yc_group_join(&scope) == YC_TASK_CANCELLED ? 'j' : '-'; });
        yc_task_yield();
        EXPECT_EQ(yc_group_join(&scope), YC_TASK_BUSY);
        EXPECT_EQ(yc_group_add(&scope, 0), YC_TASK_NO_MEMORY);
    }
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
    EXPECT_EQ(log, "abcj");
}

TEST_F(Sync, AMemberThatCancelsItsGroupIsAskedToStop) {
    yc_group_add(&group, spawn_parked('a'));
    yc_group_add(&group, spawn([&] {
        EXPECT_EQ(yc_group_cancel(&group), YC_TASK_BUSY);
        log += yc_task_park() == YC_TASK_STOPPED ? 's' : '-';
    }));
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
    EXPECT_EQ(log, "as");
}

TEST_F(Sync, ATaskThatNoGroupHasRoomForIsCancelled) {
    std::thread([&] {
        const yc_task task = spawn_parked('a');
        yc_task_yield();
        const NoMemory no_memory;
        EXPECT_EQ(yc_group_add(&group, task), YC_TASK_NO_MEMORY);
        EXPECT_EQ(yc_task_find(task, nullptr), YC_TASK_UNKNOWN);
    }).join();
    EXPECT_EQ(log, "a");
}

TEST_F(Sync, AStopFailsEveryKindOfWaitUntilItIsAccepted) {
    yc_channel *channel = yc_channel_create(0, 1);
    const yc_task other = spawn_parked('p');
    yc_mutex_lock(&mutex);
    yc_semaphore_acquire(&semaphore);
    const std::vector<std::function<yc_task_status()>> calls = {[] { return yc_task_sleep(hour); },
                                                                [] { return yc_task_park(); },
                                                                [&] { return yc_task_join(other, nullptr); },
                                                                [&] { return yc_channel_receive(channel, nullptr); },
                                                                [&] { return yc_mutex_lock(&mutex); },
                                                                [&] { return yc_semaphore_acquire(&semaphore); },
                                                                [&] { return yc_event_wait(&event); }};
    for (const auto &call : calls) {
        yc_group_add(&group, spawn([&] {
            EXPECT_EQ(call(), YC_TASK_STOPPED);
            EXPECT_EQ(call(), YC_TASK_STOPPED);
            EXPECT_EQ(yc_task_yield(), YC_TASK_OK);
            EXPECT_TRUE(yc_task_is_stopping() && yc_task_accept_stop());
            EXPECT_FALSE(yc_task_accept_stop());
            log += yc_task_sleep(1) == YC_TASK_OK ? 'c' : '-';
        }));
    }
    yc_task_yield();
    EXPECT_EQ(yc_group_stop(&group), YC_TASK_OK);
    EXPECT_EQ(yc_group_join(&group), YC_TASK_OK);
    EXPECT_EQ(log, std::string(calls.size(), 'c'));
    yc_task_stop(other);
    EXPECT_EQ(yc_task_join(other, nullptr), YC_TASK_OK);
    EXPECT_EQ(yc_channel_destroy(channel), YC_TASK_OK);
}

TEST_F(Sync, AWaitThatIsOverBeforeAStopKeepsItsPermit) {
    yc_semaphore_acquire(&semaphore);
    const yc_task task = spawn_acquirer('a');
    yc_task_yield();
    yc_semaphore_release(&semaphore);
    yc_task_stop(task);
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
    EXPECT_EQ(log, "a");
}

TEST_F(Sync, AChannelFitsTheStorageThatIsDeclaredForIt) {
    YC_CHANNEL_STORAGE(short, 3) storage;
    EXPECT_EQ(yc_channel_create_in(&storage, sizeof storage, sizeof(short), 100), nullptr);
    yc_channel *channel = yc_channel_create_in(&storage, sizeof storage, sizeof(short), 3);
    for (short value = 1; yc_channel_try_send(channel, &value) == YC_TASK_OK;)
        value++;
    for (short value = 0; yc_channel_try_receive(channel, &value) == YC_TASK_OK;)
        log += std::to_string(value);
    EXPECT_EQ(log, "123");
    EXPECT_EQ(yc_channel_destroy(channel), YC_TASK_OK);
}

} // namespace
