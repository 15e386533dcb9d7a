#include "common/mesh/storage/field_store.hpp"

#include <algorithm>
#include <cmath>

#include "common/platform/bulk_vector.hpp"

namespace bemap::mesh {
namespace {

using parallel::Operation;

double combine(Operation operation, double a, double b) {
    if (operation == Operation::sum || std::isnan(a) || std::isnan(b)) {
        return a + b;
    }
    return operation == Operation::min ? std::min(a, b) : std::max(a, b);
}

}  // namespace

FieldStore::FieldStore(std::shared_ptr<Domain> domain, Kind kind, std::string name, FieldType type)
    : domain_(std::move(domain)),
      kind_(kind),
      name_(std::move(name)),
      type_(type),
      tiles_{domain_->count(kind), type.width, domain_->settings().tile} {}

void FieldStore::allocate_host() {
    if (host_.empty()) {
        host_ = bulk_vector<std::byte>(stored_bytes());
    }
}

void* FieldStore::host_to_overwrite() {
    allocate_host();
    newest_ = Newest::host;
    return host_.data();
}

const void* FieldStore::host_to_read() {
    allocate_host();
    if (newest_ == Newest::device) {
        domain_->device().read(Buffer<std::byte>{device_to_overwrite()}, host_);
        domain_->transfers.downloaded += host_.size();
        newest_ = Newest::both;
    }
    return host_.data();
}

const Memory& FieldStore::device_to_overwrite() {
    if (!device_) {
        device_ = domain_->settings().provider->allocate(domain_->device(), stored_bytes());
    }
    return *device_;
}

const Memory& FieldStore::device_to_read() {
    if (newest_ == Newest::zeros) {
        domain_->device().fill(device_to_overwrite(), std::byte{0});
        newest_ = Newest::both;
    } else if (newest_ == Newest::host) {
        if (device_) {
            domain_->device().write(Buffer<std::byte>{*device_}, host_);
            domain_->transfers.uploaded += host_.size();
        } else {
            device_ = domain_->upload(host_);
        }
        newest_ = Newest::both;
    }
    return device_to_overwrite();
}

template <class Scalar, class Total>
std::vector<double> FieldStore::column_totals_as(const parallel::Reduction& reduction) {
    Device& device = domain_->device();
    const Buffer<Scalar> values{{device_to_read().handle, tiles_.size() * sizeof(Scalar)}};
    // The rows that pad the last tile get values that change nothing.
    const std::vector<Scalar> padding(
        round_up(tiles_.rows, tiles_.tile) - tiles_.rows,
        reduction.transform == "x" ? parallel::identity<Scalar>(reduction.operation) : 0);
    for (std::size_t k = 0; k < type_.width && !padding.empty(); ++k) {
        device.write(values, padding, tiles_.place(tiles_.rows, k));
    }
    const auto totals = device.allocate<Total>(reduction.columns);
    parallel::reduce(device, values, totals, reduction)();
    const std::vector<Total> columns = device.download(totals);
    return {columns.begin(), columns.end()};
}

std::vector<double> FieldStore::column_totals(const parallel::Reduction& reduction) {
    if (type_.scalar == "double") {
        return column_totals_as<double, double>(reduction);
    }
    const bool is_float = type_.scalar == "float";
    if (domain_->device().info().double_precision) {
        return is_float ? column_totals_as<float, double>(reduction)
                        : column_totals_as<std::int32_t, double>(reduction);
    }
    if (is_float) {
        return column_totals_as<float, float>(reduction);
    }
    return reduction.transform == "x" ? column_totals_as<std::int32_t, std::int64_t>(reduction)
                                      : column_totals_as<std::int32_t, float>(reduction);
}

std::array<double, 4> FieldStore::reduce(Operation operation) {
    // In a tile, each component takes a run of columns.
    const std::size_t run = type_.width == 1 ? 1 : tiles_.tile;
    const std::vector<double> columns = column_totals({operation, "x", run * type_.width});
    std::array<double, 4> components{};
    components.fill(parallel::identity<double>(operation));
    for (std::size_t column = 0; column < columns.size(); ++column) {
        double& component = components.at(column / run);
        component = combine(operation, component, columns[column]);
    }
    return components;
}

double FieldStore::total(Operation operation, const std::string& transform) {
    return tiles_.rows == 0 ? 0 : column_totals({operation, transform}).front();
}

}  // namespace bemap::mesh
