// Full disks, closed pipes, signals and rival processes, against everything that kiln writes.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <future>

#include "rasterizer/image/png_chunks.hpp"
#include "tests/cli/workspace.hpp"
#include "tests/support/skip.hpp"

using namespace kiln;
using test::Names;
using test::ShellResult;

namespace {

constexpr const char* scene = R"(
image = { size = [16, 12], background = "#123" }
camera.position = [0, 1, 4]
animation.fps = 4
check.times = [0, 0.5]
[[objects]]
shape = "cube"
scale = 1
rotation = { keys = [[0, [0, 0, 0]], [1, [0, 80, 0]]] }
)";

// Each writes to out/, and writes something else there once the cube has grown.
const std::vector<std::string> writers{
    "kiln render scene.toml -o out/still.png",
    "kiln render scene.toml --frames all -o out/#.png",
    "kiln render scene.toml --frames all -o out/film.apng",
    "kiln render scene.toml --turntable 2 -o out/sheet.png",
    "kiln render scene.toml --frames all -o out/film.rgba",
    "kiln render scene.toml --frames all -o out/#.rgba",
    "kiln render scene.toml --frames all --view depth -o out/#.npy",
    "kiln check scene.toml --golden out --update",
    "kiln diff golden/scene.png now.png out/diff.png",
};

// Has the kernel kill the calling thread, and the programs that it starts, when they rename a file.
bool kill_at_rename() {
  std::vector<sock_filter> rules{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  const auto kill_at = [&](std::uint32_t call) {
    rules.insert(rules.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
                               BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)});
  };
#ifdef SYS_rename
  kill_at(SYS_rename);
#endif
  kill_at(SYS_renameat);
  kill_at(SYS_renameat2);
  rules.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  const sock_fprog program{static_cast<unsigned short>(rules.size()), rules.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

bool can_sabotage() {
  return test::needs(std::async(std::launch::async, kill_at_rename).get(), "seccomp filters");
}

struct Faults : test::Workspace {
  Faults() { write("scene.toml", scene); }

  ShellResult killed_at_rename(const std::string& script) const {
    const auto job = [&] { return kill_at_rename() ? attempt("ulimit -c 0\n" + script) : ShellResult{-1}; };
    return std::async(std::launch::async, job).get();
  }

  // Leaves every writer's files in out/ and a copy in before/, and then changes the scene.
  void write_everything_once() const {
    run("kiln check scene.toml --update; kiln render scene.toml -o now.png");
    for (const std::string& writer : writers) run(writer);
    run("cp -a out before; sed -i 's/scale = 1/scale = 2/' scene.toml; kiln render scene.toml -o now.png");
  }

  void check_refusal(const std::string& script, const std::string& cause) const {
    CHECK_THAT(error_of(script), ContainsText(cause));
    run("diff -r before out");
  }

  // The names in out/ that a script wrote anew.
  std::string redrawn_by(const std::string& script) const {
    return run("touch -d 2001-01-01 out/*\n" + script +
               "\ncd out; find * -newermt 2002-01-01 | xargs echo -n");
  }
};

// Leaves a render running for ever as $!, with out/film.apng open: a view's key is printed after that.
const std::string start_endless_render = R"(
mkfifo messages
env --default-signal kiln render scene.toml --view depth --frames 0..9999999 -o out/film.apng 2>messages &
exec 3<messages; rm messages; read -r _ <&3
)";

}  // namespace

TEST_CASE_METHOD(Faults, "a write that fails is reported, and changes no file") {
  write_everything_once();
  for (const std::string& writer : writers)
    check_refusal("set -o pipefail; (prlimit --fsize=40 " + writer + ") 2>&1 | cat >&2", "File too large");
}

TEST_CASE_METHOD(Faults, "a folder that cannot be written is reported", "[privileges]") {
  const std::string as_user = geteuid() == 0 ? "setpriv --bounding-set -dac_override " : "";
  write_everything_once();
  run("chmod -R a-w out");
  if (test::needs(attempt(as_user + "test ! -w out").status == 0, "to give up root's rights")) {
    for (const std::string& writer : writers) check_refusal(as_user + writer, "Permission denied");
  }
  run("chmod -R u+w out");
}

TEST_CASE_METHOD(Faults, "a full disk is reported, and changes no file", "[privileges]") {
  const std::string mount = "mount -t tmpfs -o size=1m none out";
  write_everything_once();
  if (!test::needs(attempt("unshare -rm " + mount).status == 0, "to mount a small disk")) return;
  for (const std::string& writer : writers) {
    write("script", mount + "; cp -r before/. out; cat /dev/zero >out/filler 2>/dev/null\n" + writer +
                        "\nstatus=$?; diff -r -x filler before out >&2 && exit $status");
    check_refusal("unshare -rm bash script", "cannot write: No space left");
  }
}

TEST_CASE_METHOD(Faults, "a failed run leaves no report of an earlier run") {
  const std::string command =
      GENERATE("kiln check scene.toml", "kiln diff golden/scene.png golden/scene.png");
  const std::string with_reports = command + " --junit out/junit.xml --report out";
  const auto reports_after = [&](const std::string& script) {
    run("cp good.toml scene.toml; kiln check scene.toml --update; " + with_reports);
    REQUIRE_THAT(run("cat out/*"), ContainsText("errors=\"0\"") && ContainsText("passed, 0 failed"));
    CHECK(attempt(script).status != 0);
    std::string reports = attempt("cat out/*").out;
    CHECK_THAT(reports, !ContainsText("errors=\"0\"") && !ContainsText("passed, 0 failed"));
    return reports;
  };
  write("good.toml", scene);
  CHECK_THAT(reports_after("rm -r scene.toml golden; " + with_reports), ContainsText("o such file"));
  CHECK_THAT(reports_after(with_reports + " --mistake"), ContainsText("did not finish"));
  CHECK(reports_after("prlimit --fsize=40 " + with_reports).empty());
  // Killed while it waits for its input.
  CHECK_THAT(reports_after("rm scene.toml golden/scene.png; mkfifo pipe; ln -s pipe scene.toml\n"
                           "ln -s ../pipe golden/scene.png\n" +
                           with_reports + " & exec 3>pipe; kill -KILL $!; wait $!"),
             ContainsText("did not finish"));

  error_of("kiln check --junit good.toml; kiln check absent.toml --junit good.toml");
  CHECK(read_file(path() / "good.toml") == scene);
}

TEST_CASE_METHOD(Faults, "a kill just before a file is replaced damages nothing, and the next run tidies up",
                 "[seccomp]") {
  if (!can_sabotage()) return;
  write_everything_once();
  for (const std::string& writer : writers) {
    INFO(writer);
    CHECK(killed_at_rename(writer + "; exit $?").status == 128 + SIGSYS);
    run("diff -r -x '.kiln-*.tmp' before out");
  }
  for (const std::string& writer : writers)
    CHECK(attempt(writer + (writer.starts_with("kiln render") ? " --resume" : "")).status <= 1);
  run("mv out resumed");
  for (const std::string& writer : writers) attempt(writer);
  run("diff -r -x .kiln-stamps resumed out");
}

TEST_CASE_METHOD(Faults, "--resume and --update remove a killed run's draft of a file that they keep",
                 "[seccomp]") {
  if (!can_sabotage()) return;
  run("kiln render scene.toml -o out/a.png; kiln check scene.toml --golden out --update");
  const Names whole = list("out");
  killed_at_rename(
      "kiln render scene.toml -o out/a.png\n"
      "kiln check scene.toml --golden out --update --zoom 2 --background '#fff'");
  REQUIRE(list("out").size() == whole.size() + 2);
  run("kiln render scene.toml -o out/a.png --resume; kiln check scene.toml --golden out --update");
  CHECK(list("out") == whole);
}

TEST_CASE_METHOD(Faults, "an interrupt leaves the earlier file and nothing else") {
  const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP);
  write("out/film.apng", "earlier");
  const std::string interrupt = "kill -" + std::to_string(signal) + " $!; wait $!";
  CHECK(attempt(start_endless_render + interrupt).status == 128 + signal);
  CHECK(list("out") == Names{"film.apng"});
  CHECK(read_file(path() / "out/film.apng") == "earlier");
}

TEST_CASE_METHOD(Faults, "a second writer of a file leaves the first one's draft alone") {
  const ShellResult result = attempt(start_endless_render + R"(
    kiln render scene.toml --frames all -o out/film.apng
    ls -A out | wc -l
    kill $!; wait)");
  CHECK(result.out == "2\n");
  CHECK(list("out") == Names{"film.apng"});
  CHECK(image("out/film.apng").width == 16);
}

TEST_CASE_METHOD(Faults, "--resume completes a run that was killed between frames") {
  // Nobody reads frame 3, so the run cannot get past it.
  run(R"(mkdir out; mkfifo out/2.png out/3.png
    kiln render scene.toml --frames all -o out/#.png &
    cat out/2.png >/dev/null; kill -KILL $!; wait; rm out/[23].png)");
  CHECK(redrawn_by("kiln render scene.toml --frames all -o out/#.png --resume") == "2.png 3.png");
  run("kiln render scene.toml --frames all -o whole/#.png; diff -r whole out");
}

TEST_CASE_METHOD(Faults, "--resume keeps a frame only if the same job drew it") {
  const std::string format = GENERATE("png", "rgba");
  const std::string render = "kiln render scene.toml --frames 0..1 --resume -o out/#." + format;
  const std::string both = "0." + format + " 1." + format;
  write("scene.toml", std::string(scene) + "material = 'm'\n[materials.m]\ntexture = 'texture.png'");
  write_png(path() / "texture.png", Image(1, 1, {255, 0, 0, 255}));
  run(render);

  CHECK(redrawn_by(render + " --threads 1 --isa portable --stats --shard 1/2").empty());
  CHECK(redrawn_by("mkdir copy; cp scene.toml texture.png copy; (cd copy; ln -s ../out; " + render + ")")
            .empty());
  CHECK(redrawn_by(render + " --frames 1..2") == "2." + format);
  CHECK(redrawn_by(render + " --fps 8") == "1." + format);
  for (const char* option : {" --orbit 10,10", " --samples 1", " --set materials.m.roughness=0.1",
                             " --effect unlit", " --view uv", " --up z", " --ortho"}) {
    INFO(option);
    run(render);
    CHECK(redrawn_by(render + option) == both);
  }
  run(render);
  CHECK(redrawn_by("sed -i s/80/70/ scene.toml; " + render) == both);
  write_png(path() / "texture.png", Image(1, 1, {0, 255, 0, 255}));
  CHECK(redrawn_by(render) == both);
}

TEST_CASE_METHOD(Faults, "--resume draws again any file that lacks this job's stamp") {
  for (const std::string output : {"-o out/a.png", "--frames all -o out/a.apng", "--frames all -o out/a.rgba",
                                   "--turntable 2 -o out/a.png", "--view normal -o out/a.npy"}) {
    INFO(output);
    const std::string render = "kiln render scene.toml --resume " + output,
                      name = output.substr(output.rfind('/') + 1);
    run("rm -rf out other; " + render + " --zoom 2; mv out other; " + render);
    CHECK(redrawn_by(render).empty());
    CHECK(redrawn_by("cp -r out copy; rm -r out; mv copy out; touch -d 2001-01-01 out/*; " + render).empty());
    CHECK(redrawn_by("cp other/* out; touch -d 2001-01-01 out/*; " + render) == name);
    CHECK(redrawn_by("truncate -s -4 out/*; touch -d 2001-01-01 out/*; " + render) == name);

    // The very same pixels, with nothing to vouch for them.
    const std::string stamped = read_file(path() / "out" / name);
    run("rm -rf out/.kiln-stamps");
    if (name.ends_with("png")) {
      std::vector<png::Chunk> chunks = png::split(stamped, name);
      std::erase_if(chunks, [](const png::Chunk& chunk) { return chunk.type == "tEXt"; });
      write_file(path() / "out" / name, png::join(chunks));
    }
    CHECK(redrawn_by(render) == name);
    CHECK(read_file(path() / "out" / name) == stamped);
  }
}

TEST_CASE_METHOD(Faults, "only a run that could be resumed leaves receipts") {
  run("kiln render scene.toml --view depth -o out/a.npy; kiln render scene.toml --frames 0 -o out/#.png");
  CHECK(list("out") == Names{"0.png", "a.npy"});
  const std::string frames = "kiln render scene.toml --view depth -o out/#.npy --frames 0..";
  run(frames + "1");
  CHECK(redrawn_by(frames + "2 --resume") == "2.npy");
}

TEST_CASE_METHOD(Faults, "output that goes nowhere is an error, and messages never end up in an image") {
  for (const std::string command :
       {"render scene.toml -o -", "render scene.toml --frames all --format apng -o -",
        "explain scene.toml --pixel 1,1", "check scene.toml --json", "--version"}) {
    CHECK_THAT(error_of("kiln " + command + " >/dev/full"), ContainsText("cannot write"));
    CHECK_THAT(error_of("kiln " + command + " >&-"), ContainsText("cannot write"));
  }
  CHECK_THAT(
      error_of("set -o pipefail; kiln render scene.toml --frames 0..9999999 --format rgba -o - | true"),
      ContainsText("Broken pipe"));
  run("kiln render scene.toml --view depth -o a.png 2>&-; kiln render scene.toml --view depth -o b.png; cmp "
      "a.png b.png");
}

TEST_CASE_METHOD(Faults, "renderers that run side by side draw what each draws alone") {
  // kiln check gives each scene a renderer of its own.
  run(R"(mkdir many
    for i in 1 2 3 4 5 6; do
      sed "s/\[16, 12\]/[$((70 + 9 * i)), 70]/; s/80/$((25 * i))/; s/#123/#${i}00/" scene.toml >many/$i.toml
      kiln check many/$i.toml --update --threads 1
    done)");
  CHECK_THAT(run("kiln check many --threads 4"), ContainsText("12 passed, 0 failed"));
}

TEST_CASE_METHOD(Faults, "the shader cache survives the death of a process that is filling it") {
  const std::string render = "XDG_CACHE_HOME=cache kiln render a.cpp --size 1x1 --isa portable ";
  const auto hook = [&](const std::string& script) {
    write("hook", "for word; do [ \"$last\" = -o ] && output=$word; last=$word; done\n" + script);
  };
  const Image red(1, 1, {255, 0, 0, 255}), green(1, 1, {0, 255, 0, 255});
  write("a.cpp", test::shader_with("return Vec4(1, 0, 0, 1);"));

  // While the headers are precompiled. Two rivals then finish the job.
  hook(R"(if [ "$output" ]; then echo half >"$output"; kill -KILL $(cat kiln.pid); exit; fi)");
  const std::string doomed = "bash -c 'echo $$ >kiln.pid; exec env " + render + "'; exit $?";
  CHECK(attempt(doomed).status == 128 + SIGKILL);
  run("rm hook\n" + render + "-o 1.png &\n" + render + "-o 2.png; wait $!");
  CHECK((image("1.png") == red && image("2.png") == red && compilations() == 1));

  // While a shader is linked. Its linker lives on, and writes just after that of the next process.
  write("a.cpp", test::shader_with("return Vec4(0, 1, 0, 1);"));
  run("mkfifo wake done");
  hook(R"(case "$*" in *-shared*)
    kill -KILL $(cat kiln.pid); timeout 600 cat wake; (echo half >"$output") 2>/dev/null; : >done; exit ;; esac)");
  CHECK(attempt(doomed).status == 128 + SIGKILL);
  hook(R"(case "$*" in *-shared*) c++ "$@"; : >wake; cat done; exit ;; esac)");
  run(render + "-o 3.png");
  CHECK(image("3.png") == green);
  CHECK(run("find cache -mindepth 3 -type d").empty());

  // While the cache is trimmed. The lost part is made again, though here the disk is full.
  hook("echo 'cc1plus: No space left on device'; exit 1");
  CHECK_THAT(error_of("rm cache/kiln/runtime-*/math.o; echo >>a.cpp; " + render),
             ContainsText("cannot keep compiled shaders") && ContainsText("No space left"));
}
