#include <png.h>
#include <zlib.h>

#include <array>
#include <bit>
#include <csetjmp>
#include <cstring>

#include "common/io/image_codecs.hpp"

namespace bemap {
namespace {

/// Owns libpng's state for one file, and turns its long jumps into exceptions.
class PngSession {
public:
    enum class Mode { read, write };

    explicit PngSession(Mode mode) : mode_(mode) {
        const auto create = mode == Mode::read ? png_create_read_struct : png_create_write_struct;
        png = create(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
        info = png_create_info_struct(png);
        if (info == nullptr) {
            throw failure("cannot start libpng");
        }
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // ours apply instead
    }
    PngSession(const PngSession&) = delete;
    PngSession& operator=(const PngSession&) = delete;
    ~PngSession() {
        if (mode_ == Mode::read) {
            png_destroy_read_struct(&png, &info, nullptr);
        } else {
            png_destroy_write_struct(&png, &info);
        }
    }

    /// `calls` must own nothing, since a jump out of it runs no destructors.
    void run(const std::function<void()>& calls) {
        if (setjmp(png_jmpbuf(png)) != 0) {
            throw cut_off_        ? image_cut_off()
            : mode_ == Mode::read ? bad_input("the PNG file is damaged: {}", message_)
                                  : failure("cannot encode a PNG file: {}", message_);
        }
        calls();
    }

    void read_from(std::string_view content) {
        unread_ = content;
        png_set_read_fn(png, this, on_read);
    }

    png_structp png = nullptr;
    png_infop info = nullptr;

private:
    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngSession*>(png_get_error_ptr(png))->message_ = message;
        png_longjmp(png, 1);
    }

    static void on_read(png_structp png, png_bytep to, std::size_t count) {
        auto& session = *static_cast<PngSession*>(png_get_io_ptr(png));
        if (count > session.unread_.size()) {
            session.cut_off_ = true;
            png_longjmp(png, 1);
        }
        std::memcpy(to, session.unread_.data(), count);
        session.unread_.remove_prefix(count);
    }

    Mode mode_;
    std::string_view unread_;
    std::string message_;
    bool cut_off_ = false;
};

Image png_header(png_const_structp png, png_const_infop info) {
    const int type = png_get_color_type(png, info);
    const bool color = (type & PNG_COLOR_MASK_COLOR) != 0;
    const bool alpha =
        (type & PNG_COLOR_MASK_ALPHA) != 0 || png_get_valid(png, info, PNG_INFO_tRNS) != 0;
    return {png_get_image_width(png, info), png_get_image_height(png, info),
            (color ? 3U : 1U) + (alpha ? 1U : 0U)};
}

template <class Sample>
ImageOf<Sample> decode_png_as(std::string_view content, const AdmitImage& admit) {
    PngSession session(PngSession::Mode::read);
    png_structp png = session.png;
    png_infop info = session.info;
    session.read_from(content);
    session.run([&] {
        // Text, profiles and other chunks that say nothing about the samples are skipped unread.
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_set_chunk_malloc_max(png, 0);
        png_read_info(png, info);
    });

    const Image header = png_header(png, info);
    admit(header);
    constexpr std::size_t best_deflate_ratio = 1032;
    const std::size_t bits =
        header.pixels() * png_get_channels(png, info) * png_get_bit_depth(png, info);
    if (bits / 8 / best_deflate_ratio > content.size()) {
        throw image_cut_off();
    }

    ImageOf<Sample> image = image_like<Sample>(header);
    auto* rows = reinterpret_cast<png_bytep>(image.samples.data());
    session.run([&] {
        png_set_expand(png);
        if constexpr (sizeof(Sample) == 1) {
            png_set_scale_16(png);
        } else if constexpr (std::endian::native == std::endian::little) {
            png_set_swap(png);
        }
        const int passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
        if (png_get_rowbytes(png, info) != image.row_bytes()) {
            png_error(png, "its transparency does not fit its color type");
        }
        for (int pass = 0; pass < passes; ++pass) {
            for (std::size_t row = 0; row < image.height; ++row) {
                png_read_row(png, rows + row * image.row_bytes(), nullptr);
            }
        }
        png_read_end(png, nullptr);
    });
    return image;
}

}  // namespace

bool is_png(std::string_view content) {
    return content.starts_with("\x89PNG");
}

bool is_deep_png(std::string_view content) {
    constexpr std::size_t depth_offset = 24;  // in IHDR, which is always the first chunk
    return content.size() > depth_offset && content[depth_offset] > 8;
}

Image decode_png(std::string_view content, const AdmitImage& admit) {
    return decode_png_as<std::uint8_t>(content, admit);
}

DeepImage decode_deep_png(std::string_view content, const AdmitImage& admit) {
    return decode_png_as<std::uint16_t>(content, admit);
}

std::string encode_png(const Image& image, PngEffort effort) {
    constexpr std::array color_types = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                        PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    const auto append = [](png_structp png, png_bytep bytes, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(png))
            ->append(reinterpret_cast<char*>(bytes), count);
    };
    std::string file;
    PngSession session(PngSession::Mode::write);
    session.run([&] {
        png_structp png = session.png;
        png_set_write_fn(png, &file, append, [](png_structp) {});
        png_set_IHDR(png, session.info, image.width, image.height, 8,
                     color_types.at(image.channels - 1), PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        if (effort == PngEffort::fast) {
            // Trying every filter and searching for matches would take most of a command's time.
            png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
            png_set_compression_strategy(png, Z_RLE);
        }
        png_write_info(png, session.info);
        for (std::size_t row = 0; row < image.height; ++row) {
            png_write_row(png, &image.samples[row * image.row_bytes()]);
        }
        png_write_end(png, nullptr);
    });
    return file;
}

}  // namespace bemap
