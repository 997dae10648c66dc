// By default, any failure of MPI ends all the processes, so no status is checked.

#include "app/mpi/mpi_team.hpp"

#include <mpi.h>

#include <chrono>
#include <span>
#include <thread>
#include <utility>

namespace endlore {
namespace {

/// MPI's own waits spin, and would take the processor from the ranks that still have work.
void wait_for(std::span<MPI_Request> requests) {
  constexpr int brisk_tries = 200;
  for (int tries = 0, is_done = 0;; tries = std::min(tries + 1, brisk_tries)) {
    MPI_Testall(static_cast<int>(requests.size()), requests.data(), &is_done, MPI_STATUSES_IGNORE);
    if (is_done != 0) return;
    tries < brisk_tries ? std::this_thread::yield()
                        : std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
}

/// MPI counts in 32 bits, so a message goes in parts.
template <typename Start>
void start_in_parts(Team::Message& message, std::vector<MPI_Request>& requests, Start start) {
  constexpr std::size_t most_words = std::size_t{1} << 26;
  for (std::size_t at = 0; at < message.size(); at += most_words)
    start(&message[at], static_cast<int>(std::min(most_words, message.size() - at)),
          &requests.emplace_back());
}

}  // namespace

MpiTeam::MpiTeam() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm machine{};
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &neighbours_);
  MPI_Comm_free(&machine);
}

MpiTeam::~MpiTeam() { MPI_Finalize(); }

std::vector<Team::Message> MpiTeam::exchange(std::vector<Message> messages) {
  if (!std::exchange(is_sending_, true)) sent_.push_back(0);
  std::vector<std::uint64_t> lengths;
  for (const Message& message : messages) {
    lengths.push_back(message.size());
    sent_.back() += message.size() * sizeof(Word);
  }
  std::vector<std::uint64_t> expected(size());
  std::vector<MPI_Request> requests(1);
  MPI_Ialltoall(lengths.data(), 1, MPI_UINT64_T, expected.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD,
                requests.data());
  wait_for(requests);

  std::vector<Message> received(size());
  requests.clear();
  for (int other = 0; other < size_; ++other) {
    received[other].resize(expected[other]);
    start_in_parts(received[other], requests, [&](Word* words, int count, MPI_Request* request) {
      MPI_Irecv(words, count, MPI_UINT64_T, other, 0, MPI_COMM_WORLD, request);
    });
    start_in_parts(messages[other], requests, [&](Word* words, int count, MPI_Request* request) {
      MPI_Isend(words, count, MPI_UINT64_T, other, 0, MPI_COMM_WORLD, request);
    });
  }
  wait_for(requests);
  return received;
}

std::int64_t MpiTeam::greatest(std::int64_t number) {
  is_sending_ = false;
  std::vector<MPI_Request> requests(1);
  MPI_Iallreduce(MPI_IN_PLACE, &number, 1, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD, requests.data());
  wait_for(requests);
  return number;
}

std::vector<std::uint64_t> MpiTeam::traffic() const {
  std::vector<std::uint64_t> totals = sent_;
  MPI_Allreduce(MPI_IN_PLACE, totals.data(), static_cast<int>(totals.size()), MPI_UINT64_T, MPI_SUM,
                MPI_COMM_WORLD);
  return totals;
}

void MpiTeam::abort(int status) { MPI_Abort(MPI_COMM_WORLD, status); }

}  // namespace endlore
