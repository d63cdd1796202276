"""How much one request may hold. Each limit is well above any real duel."""

MAX_BODY_BYTES = 2 * 1024 * 1024
MAX_URL_QUERY_BYTES = 16 * 1024
MAX_CARDS = 300
MAX_EVENTS = 200  # in one list
MAX_EVENTS_IN_ALL = 500  # with `earlier`, costs and results
MAX_ID_LENGTH = 64
MAX_NAME_LENGTH = 200
MAX_QUERY_LENGTH = 500
MAX_NUMBER = 10**9
MAX_STATE_LENGTH = 8000  # characters of `?s=`
MAX_UNPACKED_STATE_BYTES = 128 * 1024
