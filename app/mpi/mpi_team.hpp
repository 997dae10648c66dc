#pragma once

#include "solver/retro/team.hpp"

namespace endlore {

/// The processes that `mpirun` or a scheduler has started. There is one in each, in its main thread.
class MpiTeam : public Team {
 public:
  MpiTeam();
  MpiTeam(const MpiTeam&) = delete;
  MpiTeam& operator=(const MpiTeam&) = delete;
  ~MpiTeam() override;

  std::size_t rank() const override { return rank_; }
  std::size_t size() const override { return size_; }
  std::vector<Message> exchange(std::vector<Message> messages) override;
  std::int64_t greatest(std::int64_t number) override;

  /// How many of the processes are on this machine.
  int neighbours() const { return neighbours_; }
  /// The bytes that all sent, each time that they exchanged some and then agreed on a number. All must ask.
  std::vector<std::uint64_t> traffic() const;
  /// Ends all the processes, which may be waiting for this one.
  static void abort(int status);

 private:
  int rank_ = 0;
  int size_ = 1;
  int neighbours_ = 1;
  std::vector<std::uint64_t> sent_;
  bool is_sending_ = false;
};

}  // namespace endlore
