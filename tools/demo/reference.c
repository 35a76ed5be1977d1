/* The demo's plain C side: draws the picture, and checks what the simulator made of it. */
#include <err.h>
#include <math.h>
#include <png.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 512, HEIGHT = 384, CHANNELS = 4, ALPHA = 3 };

typedef struct {
    uint8_t pixels[HEIGHT][WIDTH][CHANNELS];
} Picture;

typedef int Filter(const Picture *in, int x, int y, int channel);

/* A Julia set, coloured by how soon each point escapes. */
static void draw(Picture *picture) {
    enum { MAX_STEPS = 64 };
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double re = (x - WIDTH / 2.0) / 160, im = (y - HEIGHT / 2.0) / 160;
            int steps = 0;
            for (; steps < MAX_STEPS && re * re + im * im < 4; steps++) {
                double next = re * re - im * im - 0.12;
                im = 2 * re * im + 0.75;
                re = next;
            }
            for (int channel = 0; channel < ALPHA; channel++)
                picture->pixels[y][x][channel] = (uint8_t)(128 + 127 * sin(0.4 * steps + channel));
            picture->pixels[y][x][ALPHA] = 255;
        }
    }
}

static int clamp(int value, int size) {
    return value < 0 ? 0 : value < size ? value : size - 1;
}

static int sample(const Picture *in, int x, int y, int channel) {
    return in->pixels[clamp(y, HEIGHT)][clamp(x, WIDTH)][channel];
}

static int blur(const Picture *in, int x, int y, int channel) {
    static const int weights[] = {1, 4, 6, 4, 1};
    int sum = 0;
    for (int row = 0; row < 5; row++)
        for (int column = 0; column < 5; column++)
            sum +=
                weights[row] * weights[column] * sample(in, x + column - 2, y + row - 2, channel);
    return (sum + 128) / 256;
}

static int edges(const Picture *in, int x, int y, int channel) {
    int across = 0, down = 0;
    for (int i = -1; i <= 1; i++) {
        int weight = i == 0 ? 2 : 1;
        across += weight * (sample(in, x + 1, y + i, channel) - sample(in, x - 1, y + i, channel));
        down += weight * (sample(in, x + i, y + 1, channel) - sample(in, x + i, y - 1, channel));
    }
    return channel == ALPHA ? 255 : clamp(abs(across) + abs(down), 256);
}

static void save(const Picture *picture, const char *path) {
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = WIDTH, .height = HEIGHT, .format = PNG_FORMAT_RGBA};
    if (!png_image_write_to_file(&image, path, 0, picture->pixels, 0, NULL))
        errx(1, "%s: %s", path, image.message);
}

static void load(Picture *picture, const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path))
        errx(1, "%s: %s", path, image.message);
    if (image.width != WIDTH || image.height != HEIGHT)
        errx(1, "%s: the size is not %d by %d", path, WIDTH, HEIGHT);
    image.format = PNG_FORMAT_RGBA;
    if (!png_image_finish_read(&image, NULL, picture->pixels, 0, NULL))
        errx(1, "%s: %s", path, image.message);
}

/* Loads `path` into `out`, which must then be the filter's result on `in`. */
static void check(Filter *filter, const Picture *in, Picture *out, const char *path) {
    load(out, path);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int channel = 0; channel < CHANNELS; channel++)
                if (out->pixels[y][x][channel] != filter(in, x, y, channel))
                    errx(1, "%s differs from the C version at %d, %d", path, x, y);
    printf("%s equals the C version\n", path);
}

int main(int argc, char **argv) {
    static Picture picture, blurred, outlined;
    draw(&picture);
    if (argc == 3 && strcmp(argv[1], "draw") == 0) {
        save(&picture, argv[2]);
    } else if (argc == 4 && strcmp(argv[1], "check") == 0) {
        check(blur, &picture, &blurred, argv[2]);
        check(edges, &blurred, &outlined, argv[3]);
    } else {
        errx(2, "usage: demo-reference draw PICTURE | check BLURRED EDGES");
    }
}
