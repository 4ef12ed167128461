#include "rasterizer/platform/cpu_quota.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

using namespace kiln;

TEST_CASE("the CPU quota of version 2 is the least on the way up from the process's group") {
  const test::TempDir root;
  CHECK(!cpu_quota(root.path()));
  root.write("proc/self/mountinfo",
             "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
             "30 22 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
  root.write("proc/self/cgroup", "0::/pods/pod:1/box\n");
  root.write("sys/fs/cgroup/pods/pod:1/box/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/pods/pod:2/cpu.max", "10000 100000\n");
  CHECK(!cpu_quota(root.path()));
  root.write("sys/fs/cgroup/pods/pod:1/box/cpu.max", "400000 100000\n");
  CHECK(cpu_quota(root.path()) == 4.0);
  root.write("sys/fs/cgroup/pods/cpu.max", "125000 50000\n");
  CHECK(cpu_quota(root.path()) == 2.5);

  // In a namespace of its own, a container's group is the top one.
  root.write("proc/self/cgroup", "0::/\n");
  root.write("sys/fs/cgroup/cpu.max", "50000 100000\n");
  CHECK(cpu_quota(root.path()) == 0.5);
}

TEST_CASE("the CPU quota of version 1 is found in the part of the tree that a container sees") {
  const test::TempDir root;
  root.write("proc/self/mountinfo",
             "31 30 0:27 / /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
             "32 30 0:28 /my\\040box /sys/fs/cgroup/cpu,cpuacct ro master:9 - cgroup cgroup rw,cpu,cpuacct\n"
             "33 30 0:29 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n");
  root.write("proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/my box/job\n0::/\n");
  const auto set_quota = [&](const std::string& group, const std::string& microseconds) {
    root.write("sys/fs/cgroup/cpu,cpuacct" + group + "/cpu.cfs_quota_us", microseconds + "\n");
    root.write("sys/fs/cgroup/cpu,cpuacct" + group + "/cpu.cfs_period_us", "100000\n");
  };
  set_quota("", "-1");
  set_quota("/job", "-1");
  CHECK(!cpu_quota(root.path()));
  set_quota("", "300000");
  CHECK(cpu_quota(root.path()) == 3.0);
  set_quota("/job", "150000");
  CHECK(cpu_quota(root.path()) == 1.5);
}
