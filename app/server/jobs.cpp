#include "app/server/jobs.hpp"

namespace endlore {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t longest_queue = 4;
constexpr std::size_t most_outcomes = 64;
constexpr int most_waiters = 64;
constexpr auto time_to_give_way = 3s;

struct GivenUp : std::exception {};

Tablebase::Options reporting_to(Tablebase::Options options, Progress progress) {
  options.progress = std::move(progress);
  return options;
}

}  // namespace

Jobs::Jobs(Tablebase::Options options)
    : tablebase_(reporting_to(std::move(options), std::bind_front(&Jobs::report, this))),
      worker_([this] { work_on_all(); }) {}

Jobs::~Jobs() {
  const std::scoped_lock lock(mutex_);
  is_closing_ = true;
  changed_.notify_all();
}

std::shared_ptr<Jobs::Job> Jobs::job_for(const std::string& name, Work work) {
  for (const auto* const jobs : {&finished_, &queue_}) {
    if (const auto found = std::ranges::find(*jobs, name, &Job::name); found != jobs->end()) return *found;
  }
  queue_.remove_if([&](const auto& job) {
    return job != queue_.front() && Clock::now() > job->last_asked + time_to_give_way;
  });
  if (queue_.size() >= longest_queue)
    throw Overloaded("too many endings are waiting to be solved. Try again soon");
  changed_.notify_all();
  return queue_.emplace_back(std::make_shared<Job>(Job{.name = name, .work = std::move(work)}));
}

std::string Jobs::outcome(const std::string& name, Work work, Clock::duration patience) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<Job> job = job_for(name, std::move(work));
  job->last_asked = std::max(job->last_asked, Clock::now() + patience);
  if (waiters_ < most_waiters) {
    ++waiters_;
    changed_.wait_for(lock, patience, [&] { return job->is_done; });
    --waiters_;
  }
  if (!job->is_done) throw Pending(job->task, job->share);
  // A failure may pass, and a table may be removed again.
  if (job->outcome.empty()) finished_.remove(job);
  if (job->failure) std::rethrow_exception(job->failure);
  return job->outcome;
}

void Jobs::report(std::string_view task, double share) {
  const std::scoped_lock lock(mutex_);
  Job& job = *queue_.front();
  if (is_closing_ || (queue_.size() > 1 && Clock::now() > job.last_asked + time_to_give_way)) throw GivenUp();
  job.task = task;
  job.share = std::max(0.0, share);
}

void Jobs::work_on_all() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return is_closing_ || !queue_.empty(); });
    if (is_closing_) return;
    const std::shared_ptr<Job> job = queue_.front();
    job->task = "Starting";
    lock.unlock();
    bool is_done = true;
    try {
      job->outcome = job->work(tablebase_);
    } catch (const GivenUp&) {
      is_done = false;
    } catch (...) {
      job->failure = std::current_exception();
    }
    lock.lock();
    queue_.pop_front();
    job->is_done = is_done;
    if (is_done) finished_.push_back(job);
    if (finished_.size() > most_outcomes) finished_.pop_front();
    changed_.notify_all();
  }
}

}  // namespace endlore
