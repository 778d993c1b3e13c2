// Drives samples/server, built with sanitizers, over the loopback interface.
#include "support/sandbox.h"

#include <arpa/inet.h>
#include <csignal>
#include <cstdio>
#include <deque>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace yieldc::test {
namespace {

constexpr int patienceSeconds = 120;

template <class Result> Result checked(Result result, const char *call) {
    if (result < 0)
        throw std::system_error(errno, std::generic_category(), call);
    return result;
}

class Client {
public:
    explicit Client(int port) : fd(checked(socket(AF_INET, SOCK_STREAM, 0), "socket")) {
        const timeval patience{patienceSeconds, 0};
        setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
        const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
        checked(connect(fd, reinterpret_cast<const sockaddr *>(&address), sizeof address),
                "connect");
    }
    Client(const Client &) = delete;
    Client &operator=(const Client &) = delete;
    ~Client() { cutOff(); }

    void say(const std::string &text) const {
        checked(send(fd, text.data(), text.size(), MSG_NOSIGNAL), "send");
    }

    // Fewer than `size` bytes only if the server has hung up.
    [[nodiscard]] std::string hear(std::size_t size) const {
        std::string text(size, '\0');
        text.resize(checked(recv(fd, text.data(), size, MSG_WAITALL), "recv"));
        return text;
    }

    void expect(const std::string &text) const { ASSERT_EQ(hear(text.size()), text); }

    // With a reset, which also leaves no socket waiting to expire.
    void cutOff() {
        const linger abrupt{1, 0};
        if (fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_LINGER, &abrupt, sizeof abrupt) == 0)
            close(fd);
        fd = -1;
    }

    // Reads nothing. The server's close is a reset, since it has unread input.
    [[nodiscard]] bool isResetInTheEnd() const {
        pollfd wish{fd, 0, 0};
        return poll(&wish, 1, patienceSeconds * 1000) == 1;
    }

private:
    int fd;
};

class Server : public Sandbox {
protected:
    ~Server() override {
        if (output)
            stop();
    }

    void start(int timeoutMs, const std::string &variables = "") {
        const std::string command = "echo $$; " + variables + " exec " +
                                    shellQuoted(buildFolder() / "tests/consumers") +
                                    "/checked_line_server 0 " + std::to_string(timeoutMs) + " 2>&1";
        output = popen(command.c_str(), "re");
        process = std::stoi(readUntil('\n'));
        const std::string greeting = readUntil('\n');
        ASSERT_THAT(greeting, ::testing::StartsWith("listening on port "));
        port = std::stoi(greeting.substr(greeting.rfind(' ')));
    }

    // The server's last words, which would include any sanitizer's.
    std::string stop() {
        if (process > 0)
            kill(process, SIGTERM);
        std::string text = readUntil(EOF);
        EXPECT_EQ(pclose(std::exchange(output, nullptr)), 0);
        return text;
    }

    int port = 0;

private:
    std::string readUntil(int end) {
        std::string text;
        for (int c = std::fgetc(output); c != end && c != EOF; c = std::fgetc(output))
            text += static_cast<char>(c);
        return text;
    }

    std::FILE *output = nullptr;
    pid_t process = 0;
};

constexpr int never = 3'600'000;

TEST_F(Server, HoldsTenThousandConnections) {
    constexpr int count = 10'000;
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    ASSERT_GT(limit.rlim_max, count + 100U) << "raise the hard limit of `ulimit -n`";
    setrlimit(RLIMIT_NOFILE, &limit);
    ASSERT_NO_FATAL_FAILURE(start(never));

    // Each is left in the middle of its second line.
    std::deque<Client> clients;
    for (int i = 0; i < count; i++) {
        clients.emplace_back(port).say("hello\nclient " + std::to_string(i));
        ASSERT_NO_FATAL_FAILURE(clients.back().expect("1 hello\n"));
    }
    for (int i = 0; i < count; i++)
        i % 4 == 0 ? clients[i].cutOff() : clients[i].say(" again\n");
    for (int i = 0; i < count; i++) {
        if (i % 4 == 0)
            continue;
        ASSERT_NO_FATAL_FAILURE(clients[i].expect("2 client " + std::to_string(i) + " again\n"));
    }
    EXPECT_EQ(stop(), "2500 finished, 0 timed out, 7500 cancelled\n");
}

TEST_F(Server, TimesOutAReadAndABlockedWrite) {
    ASSERT_NO_FATAL_FAILURE(start(1000));
    const Client deaf(port);
    deaf.say("yes\n" + std::string(1000, 'x'));
    const Client silent(port);
    EXPECT_EQ(silent.hear(1), "");
    EXPECT_TRUE(deaf.isResetInTheEnd());
    EXPECT_EQ(stop(), "0 finished, 2 timed out, 0 cancelled\n");
}

TEST_F(Server, GoesOnAcceptingAfterAFailedAllocation) {
    ASSERT_NO_FATAL_FAILURE(start(never, "FAILING_CALLOCS=3"));
    const Client served(port);
    served.say("hello\n");
    served.expect("1 hello\n");
    EXPECT_THAT(stop(), ::testing::EndsWith("memory\n0 finished, 0 timed out, 1 cancelled\n"));
}

TEST_F(Server, CancelsWhileAWriteIsPending) {
    ASSERT_NO_FATAL_FAILURE(start(never));
    std::deque<Client> clients;
    for (int i = 0; i < 10; i++) {
        clients.emplace_back(port).say("yes\n");
        clients.back().expect("y\ny\n");
    }
    EXPECT_EQ(stop(), "0 finished, 0 timed out, 10 cancelled\n");
}

} // namespace
} // namespace yieldc::test
