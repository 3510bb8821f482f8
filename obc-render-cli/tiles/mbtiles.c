/* Tiles as an MBTiles file, in which equal pictures are stored once. Tiles are written in short
 * transactions, so that several parts of a job can share the file. */
#include <sqlite3.h>
#include <unistd.h>

#include "host/os/output.h"
#include "host/os/temporary.h"
#include "tiles/store.h"

enum { BATCH_TILES = 256, PATIENCE_MS = 120000 };

/* The two numbers in the header read "obc1" and "MPBX". */
static const char SCHEMA[] =
    "BEGIN IMMEDIATE; PRAGMA user_version = 0x6F626331; PRAGMA application_id = 0x4D504258;"
    "CREATE TABLE IF NOT EXISTS metadata (name TEXT PRIMARY KEY, value TEXT);"
    "CREATE TABLE IF NOT EXISTS images (tile_id INTEGER PRIMARY KEY, hash INTEGER, tile_data BLOB);"
    "CREATE INDEX IF NOT EXISTS images_by_hash ON images (hash);"
    "CREATE TABLE IF NOT EXISTS map (zoom_level INTEGER, tile_column INTEGER, tile_row INTEGER, "
    "tile_id INTEGER, stamp TEXT, PRIMARY KEY (zoom_level, tile_column, tile_row)) WITHOUT ROWID;"
    "CREATE VIEW IF NOT EXISTS tiles AS "
    "SELECT zoom_level, tile_column, tile_row, tile_data FROM map JOIN images USING (tile_id);";

/* All of these number their parameters alike, in the order of `bind`. */
typedef enum { FIND_STAMP, ADD_IMAGE, PLACE_IMAGE, REMOVE_TILE, STATEMENT_COUNT } statement_id;
#define AT_TILE "zoom_level = ?1 AND tile_column = ?2 AND tile_row = ?3"
#define SAME_IMAGE "FROM images WHERE hash = ?5 AND tile_data = ?6"
static const char *const STATEMENTS[] = {
    [FIND_STAMP] = "SELECT stamp = ?4 FROM map WHERE " AT_TILE,
    [ADD_IMAGE] =
        "INSERT INTO images SELECT NULL, ?5, ?6 WHERE NOT EXISTS (SELECT 1 " SAME_IMAGE ")",
    [PLACE_IMAGE] = "REPLACE INTO map SELECT ?1, ?2, ?3, tile_id, ?4 " SAME_IMAGE,
    [REMOVE_TILE] = "DELETE FROM map WHERE " AT_TILE,
};

typedef struct {
    tile_id tile;
    GBytes *png;
    uint64_t hash;
} waiting_tile;

typedef struct {
    const char *path;
    const char *stamp;
    sqlite3 *database;
    sqlite3_stmt *statements[STATEMENT_COUNT];
    GMutex lock;
    VEC(waiting_tile) waiting;
    bool has_outdated_tiles;
} tile_database;

static bool check(const tile_database *file, int status, GError **error)
{
    return status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE ||
           obc_fail(error, "%s: cannot write: %s", file->path, sqlite3_errmsg(file->database));
}

static bool execute(const tile_database *file, const char *sql, GError **error)
{
    return check(file, sqlite3_exec(file->database, sql, NULL, NULL, NULL), error);
}

/* A parameter that the statement lacks is passed over. MBTiles counts rows from the south. */
static sqlite3_stmt *bind(const tile_database *file, statement_id id, waiting_tile values)
{
    sqlite3_stmt *statement = file->statements[id];
    sqlite3_bind_int64(statement, 1, values.tile.zoom);
    sqlite3_bind_int64(statement, 2, values.tile.x);
    sqlite3_bind_int64(statement, 3, (1U << values.tile.zoom) - 1 - values.tile.y);
    sqlite3_bind_text(statement, 4, file->stamp, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 5, (sqlite3_int64)values.hash);
    if (values.png)
        sqlite3_bind_blob64(statement, 6, g_bytes_get_data(values.png, NULL),
                            g_bytes_get_size(values.png), SQLITE_STATIC);
    return statement;
}

static bool run(const tile_database *file, sqlite3_stmt *statement, GError **error)
{
    const bool is_done = check(file, sqlite3_step(statement), error);
    sqlite3_reset(statement);
    return is_done;
}

static cJSON *read_tilejson(const tile_database *file)
{
    sqlite3_stmt *query = NULL;
    sqlite3_prepare_v2(file->database, "SELECT value FROM metadata WHERE name = 'tilejson'", -1,
                       &query, NULL);
    cJSON *json = sqlite3_step(query) == SQLITE_ROW
                      ? cJSON_Parse((const char *)sqlite3_column_text(query, 0))
                      : NULL;
    sqlite3_finalize(query);
    return json;
}

/* The metadata has the keys of TileJSON, and writes a list of numbers without its brackets. */
static bool write_metadata(const tile_database *file, const tile_set *set, GError **error)
{
    static const char *const keys[] = {"name",    "format", "attribution", "minzoom",
                                       "maxzoom", "bounds", "center",      "tilejson"};
    g_autoptr(cJSON) earlier = read_tilejson(file);
    g_autoptr(cJSON) json = tile_set_json(set, earlier);
    sqlite3_stmt *change = NULL;
    check(file,
          sqlite3_prepare_v2(file->database, "REPLACE INTO metadata VALUES (?, ?)", -1, &change,
                             NULL),
          error);
    for (size_t i = 0; i < G_N_ELEMENTS(keys) && !*error; i++) {
        const cJSON *value =
            i + 1 < G_N_ELEMENTS(keys) ? cJSON_GetObjectItemCaseSensitive(json, keys[i]) : json;
        g_autofree char *text =
            cJSON_IsString(value) ? g_strdup(value->valuestring) : cJSON_PrintUnformatted(value);
        const int trim = cJSON_IsArray(value);
        sqlite3_bind_text(change, 1, keys[i], -1, SQLITE_STATIC);
        sqlite3_bind_text(change, 2, text + trim, (int)strlen(text) - 2 * trim, SQLITE_STATIC);
        run(file, change, error);
    }
    sqlite3_finalize(change);
    return !*error;
}

static void free_database(tile_database *file)
{
    for (size_t i = 0; i < STATEMENT_COUNT; i++)
        sqlite3_finalize(file->statements[i]);
    sqlite3_close(file->database);
    vec_free(&file->waiting);
    g_free(file);
}

static void *open_database(const char *path, const tile_set *set, GError **error)
{
    /* This applies the rule for outputs, and writes nothing. */
    g_autoptr(obc_outputs) trial = obc_outputs_new();
    if (!obc_outputs_add(trial, path, OBC_FILE_MBTILES, error))
        return NULL;
    tile_database *file = g_new0(tile_database, 1);
    file->path = path;
    file->stamp = set->stamp;
    /* SQLite would read a name that starts with "file:" as a URI. */
    g_autofree char *whole_path = g_canonicalize_filename(path, NULL);
    if (check(file, sqlite3_open(whole_path, &file->database), error) &&
        check(file, sqlite3_busy_timeout(file->database, PATIENCE_MS), error) &&
        execute(file, SCHEMA, error) && write_metadata(file, set, error))
        execute(file, "COMMIT", error);
    for (size_t i = 0; i < STATEMENT_COUNT && !*error; i++)
        check(file,
              sqlite3_prepare_v2(file->database, STATEMENTS[i], -1, &file->statements[i], NULL),
              error);
    if (*error)
        g_clear_pointer(&file, free_database);
    return file;
}

static bool has_tile(void *store, tile_id tile, GError **error)
{
    tile_database *file = store;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&file->lock);
    sqlite3_stmt *query = bind(file, FIND_STAMP, (waiting_tile){tile, NULL, 0});
    const int status = sqlite3_step(query);
    const bool is_current = status == SQLITE_ROW && sqlite3_column_int(query, 0);
    file->has_outdated_tiles |= status == SQLITE_ROW && !is_current;
    check(file, status, error);
    sqlite3_reset(query);
    return is_current;
}

/* A signal waits meanwhile, since it would leave a journal that a reader cannot roll back. */
static bool flush(tile_database *file, GError **error)
{
    if (!*error)
        execute(file, "BEGIN IMMEDIATE", error);
    obc_temporary_hold_signals();
    for (size_t i = 0; i < file->waiting.count; i++) {
        const waiting_tile values = file->waiting.items[i];
        if (!*error && (!values.png || run(file, bind(file, ADD_IMAGE, values), error)))
            run(file, bind(file, values.png ? PLACE_IMAGE : REMOVE_TILE, values), error);
        g_bytes_unref(values.png);
    }
    file->waiting.count = 0;
    if (*error || !execute(file, "COMMIT", error))
        sqlite3_exec(file->database, "ROLLBACK", NULL, NULL, NULL);
    obc_temporary_release_signals();
    return !*error;
}

static bool put_tile(void *store, tile_id tile, GBytes *png, uint64_t hash, GError **error)
{
    tile_database *file = store;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&file->lock);
    vec_push(&file->waiting, (waiting_tile){tile, png ? g_bytes_ref(png) : NULL, hash});
    return file->waiting.count < BATCH_TILES || flush(file, error);
}

static void close_database(void *store, GError **error)
{
    tile_database *file = store;
    if (flush(file, error) && file->has_outdated_tiles)
        execute(file, "DELETE FROM images WHERE tile_id NOT IN (SELECT tile_id FROM map)", error);
    free_database(file);
}

const tile_store TILE_DATABASE = {open_database, has_tile, put_tile, close_database};
