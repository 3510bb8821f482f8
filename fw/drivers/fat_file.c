#include "drivers/fat_file.h"

static uint32_t end_index(const fat_run *run)
{
    return run->index + run->count;
}

void fat_file_open(fat_file *file, fat_volume *volume, uint64_t place, uint64_t size_bytes,
                   fat_run *runs, uint32_t run_capacity)
{
    const uint32_t first = (uint32_t)place;
    const uint32_t to_the_end = volume->cluster_count - (first - FAT_FIRST_CLUSTER);
    const bool is_contiguous = place & FAT_PLACE_IS_CONTIGUOUS;
    /* A damaged entry may claim any size, and its chain may loop. Refusing a size that the volume
     * cannot hold bounds every walk along the chain. */
    const uint64_t room_bytes = (uint64_t)(is_contiguous ? to_the_end : volume->cluster_count)
                                << volume->cluster_shift;
    const bool is_possible = fat_has_cluster(volume, first) && size_bytes <= room_bytes;
    runs[0] = (fat_run){0, first, is_contiguous ? to_the_end : 1};
    *file = (fat_file){
        .volume = volume,
        .size_bytes = is_possible ? size_bytes : 0,
        .runs = runs,
        .run_capacity = run_capacity,
        .run_count = 1,
        .latest = runs[0],
    };
}

/* Makes room by forgetting runs, as long as the gaps between the others stay within the spacing. */
static void simplify_runs(fat_file *file, uint32_t next_index)
{
    fat_run *runs = file->runs;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < file->run_count; i++) {
        const uint32_t following = i + 1 < file->run_count ? runs[i + 1].index : next_index;
        if (following - end_index(&runs[kept - 1]) > file->spacing)
            runs[kept++] = runs[i];
    }
    file->run_count = kept;
}

static void note_cluster(fat_file *file, uint32_t index, uint32_t cluster)
{
    fat_run *last = &file->runs[file->run_count - 1];
    file->furthest = index;
    if (index == end_index(last) && cluster == last->cluster + last->count) {
        last->count++;
    } else if (index - end_index(last) >= file->spacing) {
        while (file->run_count == file->run_capacity) {
            file->spacing = file->spacing * 2 + 1;
            simplify_runs(file, index);
        }
        file->runs[file->run_count++] = (fat_run){index, cluster, 1};
    }
}

static fat_run run_before(const fat_file *file, uint32_t index)
{
    uint32_t low = 0;
    for (uint32_t high = file->run_count; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *(file->runs[middle].index <= index ? &low : &high) = middle;
    }
    return file->runs[low];
}

/* Finds the cluster with this index, and how many are known to follow it on the disk. */
static bool locate(fat_file *file, uint32_t index, fat_run *found)
{
    const fat_run run = run_before(file, index);
    if (index < end_index(&run)) {
        *found = (fat_run){index, run.cluster + (index - run.index), end_index(&run) - index};
        return true;
    }
    *found = (fat_run){end_index(&run) - 1, run.cluster + run.count - 1, 1};
    if (file->latest.index > found->index && file->latest.index <= index)
        *found = file->latest;
    while (found->index < index) {
        if (fat_next_cluster(file->volume, &found->cluster) != CARD_OK)
            return false;
        if (++found->index > file->furthest)
            note_cluster(file, found->index, found->cluster);
    }
    file->latest = *found;
    return true;
}

bool fat_file_locate(fat_file *file, uint64_t offset, uint64_t *disk_offset)
{
    const uint32_t shift = file->volume->cluster_shift;
    fat_run run;
    if (!locate(file, (uint32_t)(offset >> shift), &run))
        return false;
    *disk_offset =
        fat_cluster_offset(file->volume, run.cluster) + (offset - ((uint64_t)run.index << shift));
    return true;
}

bool fat_file_read(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    fat_file *file = context;
    const fat_volume *volume = file->volume;
    const uint32_t shift = volume->cluster_shift;
    if (offset > file->size_bytes || size > file->size_bytes - offset)
        return false;
    /* The chain is first followed to the end of the range, so that adjacent clusters go in one
     * read. */
    fat_run run;
    const uint32_t last_index = (uint32_t)((offset + size - 1) >> shift);
    if (size > 0 && last_index > file->furthest && !locate(file, last_index, &run))
        return false;

    for (uint8_t *to = buffer; size > 0;) {
        if (!locate(file, (uint32_t)(offset >> shift), &run))
            return false;
        const uint64_t skipped = offset - ((uint64_t)run.index << shift);
        const uint64_t adjacent_bytes = ((uint64_t)run.count << shift) - skipped;
        const uint32_t piece = adjacent_bytes < size ? (uint32_t)adjacent_bytes : size;
        if (!fat_read(volume, fat_cluster_offset(volume, run.cluster) + skipped, to, piece))
            return false;
        to += piece;
        offset += piece;
        size -= piece;
    }
    return true;
}
