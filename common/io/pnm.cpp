// Netpbm's formats. P1, P2 and P3 are bits, gray and color as text; P4, P5 and P6 are the same in
// binary.

#include <algorithm>
#include <charconv>
#include <cstring>
#include <vector>

#include "common/base/in_parallel.hpp"
#include "common/io/image_codecs.hpp"

namespace bemap {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";  // editors put it before text

constexpr bool is_pnm_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

/// Reads the text of a file, where a comment may stand for any space.
class PnmScanner {
public:
    explicit PnmScanner(std::string_view content) : content_(content), rest_(content) {}

    /// The digit after the P.
    int magic() {
        rest_.remove_prefix(rest_.find('P') + 1);
        return static_cast<int>(number("the format", 1, 6, 1));
    }

    /// P1 needs no spaces between its samples, so it reads one digit at a time.
    std::size_t number(std::string_view what, std::size_t least, std::size_t most,
                       std::size_t digits = std::string_view::npos) {
        if (at_end()) {
            throw image_cut_off();
        }
        const char* limit = rest_.data() + std::min(digits, rest_.size());
        std::size_t value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), limit, value);
        const bool whole = end == limit || is_pnm_space(*end) || *end == '#';
        if (error != std::errc() || !whole || value < least || value > most) {
            throw bad_input("line {}: {} must be a whole number from {} to {}", line(), what, least,
                            most);
        }
        rest_.remove_prefix(end - rest_.data());
        return value;
    }

    [[nodiscard]] bool at_end() {
        for (skip_comment(); !rest_.empty() && is_pnm_space(rest_[0]); skip_comment()) {
            rest_.remove_prefix(1);
        }
        return rest_.empty();
    }

    /// Binary samples, which one space parts from the header. More images may follow them.
    std::string_view raster(std::size_t bytes) {
        skip_comment();
        if (rest_.size() <= bytes) {
            throw image_cut_off();
        }
        if (!rest_.starts_with("\r\n") || rest_.size() == bytes + 1) {
            return rest_.substr(1, bytes);
        }
        if (rest_.size() == bytes + 2) {  // only the header has Windows' line ends
            return rest_.substr(2);
        }
        throw bad_input("binary samples were saved as text with CR LF; save them in binary mode");
    }

    [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }
    [[nodiscard]] std::ptrdiff_t line() const {
        return 1 + std::count(content_.data(), rest_.data(), '\n');
    }

private:
    void skip_comment() {
        if (rest_.starts_with('#')) {
            rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
        }
    }

    std::string_view content_;
    std::string_view rest_;
};

/// What each sample from 0 to maxval becomes: scaled to eight bits, or kept in sixteen.
template <class Sample>
std::vector<Sample> levels_up_to(std::size_t maxval) {
    std::vector<Sample> levels(maxval + 1);
    for (std::size_t sample = 0; sample <= maxval; ++sample) {
        levels[sample] = sizeof(Sample) == 1 ? (sample * 255 + maxval / 2) / maxval : sample;
    }
    return levels;
}

template <class Sample>
ImageOf<Sample> read_plain(PnmScanner& scanner, const Image& header,
                           const std::vector<Sample>& levels, std::size_t digits) {
    if (scanner.bytes_left() < header.pixels() * header.channels) {
        throw image_cut_off();
    }
    ImageOf<Sample> image = image_like<Sample>(header);
    for (Sample& sample : image.samples) {
        sample = levels[scanner.number("a sample", 0, levels.size() - 1, digits)];
    }
    if (!scanner.at_end()) {
        throw bad_input("line {}: there are more samples than the header's {} x {} pixels have",
                        scanner.line(), image.width, image.height);
    }
    return image;
}

Image read_bits(PnmScanner& scanner, const Image& header) {
    const std::size_t row_bytes = ceil_div(header.width, 8);
    const std::string_view raster = scanner.raster(row_bytes * header.height);
    Image image = make_image(header.width, header.height, 1);
    for (std::size_t y = 0; y < image.height; ++y) {
        for (std::size_t x = 0; x < image.width; ++x) {
            const bool black = (raster[y * row_bytes + x / 8] & (0x80 >> x % 8)) != 0;
            image.samples[y * image.width + x] = black ? 0 : 255;
        }
    }
    return image;
}

template <class Sample>
ImageOf<Sample> read_binary(PnmScanner& scanner, const Image& header, std::size_t maxval) {
    const std::size_t count = header.pixels() * header.channels;
    const bool wide = maxval > 255;  // two bytes a sample, the high one first
    const auto* raster =
        reinterpret_cast<const std::uint8_t*>(scanner.raster(wide ? 2 * count : count).data());
    ImageOf<Sample> image = image_like<Sample>(header);
    if (sizeof(Sample) == 1 && maxval == 255) {
        // Threads share the faults of the new pages, which cost more than the copy.
        in_parallel(ceil_div(count, mebibyte), [&](std::size_t part) {
            const std::size_t start = part * mebibyte;
            std::memcpy(&image.samples[start], raster + start, std::min(mebibyte, count - start));
        });
        return image;
    }
    const std::vector<Sample> levels = levels_up_to<Sample>(maxval);
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t sample =
            wide ? 256 * raster[2 * index] + raster[2 * index + 1] : raster[index];
        if (sample > maxval) {
            throw bad_input("a sample of {} in row {} is above the header's maxval of {}", sample,
                            index / header.row_bytes(), maxval);
        }
        image.samples[index] = levels[sample];
    }
    return image;
}

Image read_header(PnmScanner& scanner, int magic) {
    Image header{.channels = magic % 3 == 0 ? 3U : 1U};
    header.width = scanner.number("the width", 1, max_image_side);
    header.height = scanner.number("the height", 1, max_image_side);
    return header;
}

/// The maxval and the samples of a gray or color image.
template <class Sample>
ImageOf<Sample> read_levels(PnmScanner& scanner, int magic, const Image& header) {
    const std::size_t maxval = scanner.number("the maxval", 1, 65535);
    return magic < 4
               ? read_plain(scanner, header, levels_up_to<Sample>(maxval), std::string_view::npos)
               : read_binary<Sample>(scanner, header, maxval);
}

}  // namespace

bool is_pnm(std::string_view content) {
    content.remove_prefix(content.starts_with(utf8_mark) ? utf8_mark.size() : 0);
    return content.size() >= 2 && content[0] == 'P' && content[1] >= '1' && content[1] <= '6' &&
           (content.size() == 2 || is_pnm_space(content[2]) || content[2] == '#');
}

bool is_deep_pnm(std::string_view content) {
    PnmScanner scanner(content);
    const int magic = scanner.magic();
    read_header(scanner, magic);
    return magic % 3 != 1 && scanner.number("the maxval", 1, 65535) > 255;
}

Image decode_pnm(std::string_view content, const AdmitImage& admit) {
    PnmScanner scanner(content);
    const int magic = scanner.magic();
    const Image header = read_header(scanner, magic);
    admit(header);
    if (magic == 1) {
        return read_plain<std::uint8_t>(scanner, header, {255, 0}, 1);  // 1 is black
    }
    return magic == 4 ? read_bits(scanner, header)
                      : read_levels<std::uint8_t>(scanner, magic, header);
}

DeepImage decode_deep_pnm(std::string_view content, const AdmitImage& admit) {
    PnmScanner scanner(content);
    const int magic = scanner.magic();
    const Image header = read_header(scanner, magic);
    admit(header);
    return read_levels<std::uint16_t>(scanner, magic, header);
}

void write_pnm(std::FILE* file, const Image& image) {
    std::fprintf(file, "P%d\n%zu %zu\n255\n", image.has_color() ? 6 : 5, image.width, image.height);
    std::fwrite(image.samples.data(), 1, image.samples.size(), file);
}

void write_pbm(std::FILE* file, const Image& image) {
    std::fprintf(file, "P4\n%zu %zu\n", image.width, image.height);
    for (std::size_t y = 0; y < image.height; ++y) {
        std::vector<std::uint8_t> row(ceil_div(image.width, 8));
        for (std::size_t x = 0; x < image.width; ++x) {
            row[x / 8] |= image.samples[y * image.width + x] < 128 ? 0x80 >> x % 8 : 0;
        }
        std::fwrite(row.data(), 1, row.size(), file);
    }
}

}  // namespace bemap
