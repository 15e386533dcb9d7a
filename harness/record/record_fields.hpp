#pragma once

#include "harness/record/record.hpp"

// The keys of a record, stated once for writing and reading. `v(key, member)` visits a member that
// may be absent, `v.required` one that may not, and `v.unless_empty` one that is left out when it
// has its default value.
namespace bemap::record_fields {

constexpr int schema = 1;

struct Program {
    std::string version;
    std::string commit;
};

struct Host {
    std::string name;
};

void fields(auto& v, Program& program) {
    v("version", program.version);
    v("commit", program.commit);
}

void fields(auto& v, Host& host) {
    v("name", host.name);
}

void fields(auto& v, Rank& rank) {
    v("job", rank.job);
    v.required("number", rank.number);
    v.required("count", rank.count);
    v("local_number", rank.local_number);
    v.unless_empty("local_count", rank.local_count);
}

void fields(auto& v, DeviceInfo& device) {
    v("backend", device.backend);
    v("type", device.type);
    v("name", device.name);
    v("driver", device.driver);
    v("index", device.index);
    v("platform_index", device.platform_index);
    v("platform", device.platform);
    v("vendor", device.vendor);
    v("version", device.version);
    v("language_version", device.language_version);
    v("compute_units", device.compute_units);
    v("clock_mhz", device.clock_mhz);
    v("max_group_size", device.max_group_size);
    v("max_group_extent", device.max_group_extent);
    v("local_memory", device.local_memory);
    v("global_memory", device.global_memory);
    v("max_allocation", device.max_allocation);
    v("cache_size", device.cache_size);
    v("max_texture_extent", device.max_texture_extent);
    v("double_precision", device.double_precision);
    v("extensions", device.extensions);
    v.unless_empty("pci_address", device.pci_address);
    v.unless_empty("compute_capability", device.compute_capability);
    v.unless_empty("memory_clock_mhz", device.memory_clock_mhz);
    v.unless_empty("memory_bus_bits", device.memory_bus_bits);
}

void fields(auto& v, Roof& roof) {
    v("read_gb_s", roof.read_gb_s);
    v("copy_gb_s", roof.copy_gb_s);
    v("fp32_gflop_s", roof.fp32_gflop_s);
    v("transfer_gb_s", roof.transfer_gb_s);
    v("launch_us", roof.launch_us);
}

void fields(auto& v, Cost& cost) {
    v("bytes_read", cost.bytes_read);
    v("bytes_written", cost.bytes_written);
    v("flops", cost.flops);
}

void fields(auto& v, StageResult& row) {
    v.required("id", row.id);
    v("parent", row.parent);
    v("kind", row.kind);
    v.required("status", row.status);
    v.unless_empty("reason", row.reason);
    v.unless_empty("idea", row.idea);
    v("params", row.params);
    v.unless_empty("tuned", row.tuned);
    v.unless_empty("approximate", row.approximate);
    v.unless_empty("build_options", row.build_options);
    v("source_hash", row.source_hash);
    v.unless_empty("median_ms", row.median_ms);
    v.unless_empty("ci95_ms", row.ci95_ms);
    v.unless_empty("samples_ms", row.samples_ms);
    v.unless_empty("wall_clock", row.wall_clock);
    v.unless_empty("phase_shares", row.phase_shares);
    v.unless_empty("roof_fraction", row.roof_fraction);
    v("cost", row.cost);
    v("build_ms", row.build_ms);
    v("prepare_ms", row.prepare_ms);
    v("upload_ms", row.upload_ms);
    v("download_ms", row.download_ms);
    v("max_error", row.max_error);
    v.unless_empty("registers", row.registers);
    v.unless_empty("local_memory", row.local_memory);
    v.unless_empty("device_memory", row.device_memory);
    v.unless_empty("clock_mhz", row.clock_mhz);
    v.unless_empty("throttled", row.throttled);
}

void fields(auto& v, Run& run) {
    v.required("workload", run.workload);
    v("title", run.title);
    v("problem", run.problem);
    v("answer", run.answer);
    v("best", run.best);
    v("cost", run.cost);
    v.required("stages", run.stages);
    v.unless_empty("sources", run.sources);
    v.unless_empty("thumbnail", run.thumbnail);
    v.unless_empty("command", run.command);
}

void fields(auto& v, Record& record) {
    int version = schema;
    Program program{record.version, record.commit};
    Host host{record.host};
    v.required("schema", version);
    v("bemap", program);
    v("started", record.started);
    v("command", record.command);
    v("host", host);
    v("device", record.device);
    v("roof", record.roof);
    v.unless_empty("warm_cache", record.warm_cache);
    v.unless_empty("interrupted", record.interrupted);
    v.unless_empty("sweep", record.sweep);
    v.unless_empty("rank", record.rank);
    v.unless_empty("error", record.error);
    v.required("runs", record.runs);
    record.version = program.version;
    record.commit = program.commit;
    record.host = host.name;
}

}  // namespace bemap::record_fields
