#include "rasterizer/platform/files.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "rasterizer/core/error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

using namespace kiln;
namespace fs = std::filesystem;

namespace {

auto entries_in(const test::TempDir& folder) {
  return std::distance(fs::directory_iterator(folder.path()), {});
}

// Returns the wait status.
int in_child_process(const std::function<int()>& job) {
  const pid_t child = fork();
  if (child == 0) _exit(job());
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

}  // namespace

TEST_CASE("write_file makes folders, replaces a file and keeps its permissions") {
  const test::TempDir folder;
  const fs::path file = folder / "a/b c/é.bin";
  write_file(file, "first");
  fs::permissions(file, fs::perms::owner_all);
  const std::string bytes("\0\r\n", 3);
  write_file(file, bytes);
  CHECK(read_file(file) == bytes);
  CHECK(fs::status(file).permissions() == fs::perms::owner_all);
}

TEST_CASE("the draft of a private file is private too") {
  const test::TempDir folder;
  const fs::path file = folder.write("secret", "");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  const OutputFile output(file);
  CHECK(fs::status(output.draft_path()).permissions() == fs::status(file).permissions());
}

TEST_CASE("of two writers of one file, the last to finish wins") {
  const test::TempDir folder;
  OutputFile first(folder / "a"), second(folder / "a");
  first.write("first");
  second.write("second");
  second.commit();
  CHECK(read_file(folder / "a") == "second");
  first.commit();
  CHECK(read_file(folder / "a") == "first");
  CHECK(entries_in(folder) == 1);
}

TEST_CASE("file errors name the file and the cause") {
  const test::TempDir folder;
  CHECK_THROWS_WITH(read_file(folder / "absent"), ContainsText("absent: cannot read: No such file"));
  CHECK_THROWS_WITH(read_file(folder.path()), ContainsText("Is a directory"));
  CHECK_THROWS_WITH(write_file(folder.path(), "x"), ContainsText("Is a directory"));
  CHECK_THROWS_WITH(write_file(folder.write("file", "") / "x", "x"), ContainsText("Not a directory"));
}

TEST_CASE("an interrupted write leaves the old file") {
  const test::TempDir folder;
  const fs::path file = folder.write("image.png", "old");

  SECTION("abandoned") {
    OutputFile(file).write("new");
    CHECK(entries_in(folder) == 1);
  }
  SECTION("killed") {
    CHECK(WIFSIGNALED(in_child_process([&] {
      OutputFile output(file);
      output.write("new");
      return raise(SIGKILL);
    })));
    CHECK(entries_in(folder) == 2);
    remove_abandoned_draft(file);
    CHECK(entries_in(folder) == 1);
  }
  SECTION("out of space") {
    CHECK(in_child_process([&] {
            signal(SIGXFSZ, SIG_IGN);
            const rlimit ten_bytes{10, 10};
            setrlimit(RLIMIT_FSIZE, &ten_bytes);
            try {
              write_file(file, std::string(100, 'x'));
            } catch (const Error&) {
              return 0;
            }
            return 1;
          }) == 0);
    CHECK(entries_in(folder) == 1);
  }
  CHECK(read_file(file) == "old");
}

TEST_CASE("a symbolic link is written through, even if its file does not exist yet") {
  const test::TempDir folder;
  fs::create_symlink("real", folder / "link");
  for (const char* text : {"created", "replaced"}) {
    write_file(folder / "link", text);
    CHECK(fs::is_symlink(folder / "link"));
    CHECK(read_file(folder / "real") == text);
  }
}

TEST_CASE("pipes and open streams are written to, not replaced") {
  const test::TempDir folder;
  const fs::path pipe = folder / "pipe";
  REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
  const std::string bytes(200'000, 'x');
  std::jthread writer([&] { write_file(pipe, bytes); });
  CHECK(read_file(pipe) == bytes);
  CHECK(fs::is_fifo(pipe));

  const fs::path log = folder.write("log", "earlier ");
  const int stream = open(log.c_str(), O_WRONLY | O_APPEND);
  write_file("/dev/fd/" + std::to_string(stream), "later");
  close(stream);
  CHECK(read_file(log) == "earlier later");
}
