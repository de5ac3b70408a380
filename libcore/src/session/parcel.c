#include "parcel.h"

#include "runs.h"

enum {
    PIECE_SIZE = PAWL_MAX_MESSAGE_SIZE - 1,
    WINDOW = PAWL_MAX_RELIABLE_BACKLOG / 2,
    REPORT_EVERY = WINDOW / 16,
};

void pawl_parcel_start(PawlSession *session, PawlPeer peer, ParcelSender *sender, ParcelKind kind,
                       const PawlBuffer *bytes)
{
    PawlBuffer *message = pawl_session_begin(session, MESSAGE_PARCEL);
    pawl_put_varint(message, session->status.worlds);
    pawl_put_varint(message, kind);
    pawl_put_varint(message, bytes->size);
    pawl_session_send(session, peer, true);
    sender->next = bytes->data;
    sender->left = bytes->size;
}

void pawl_parcel_send_more(PawlSession *session, PawlPeer peer, ParcelSender *sender)
{
    while (sender->left && sender->sent - sender->received < WINDOW) {
        size_t size = sender->left < PIECE_SIZE ? sender->left : PIECE_SIZE;
        pawl_buffer_append(pawl_session_begin(session, MESSAGE_PIECE), sender->next, size);
        pawl_session_send(session, peer, true);
        sender->next += size;
        sender->left -= size;
        sender->sent += size;
    }
}

bool pawl_parcel_open(ParcelReceiver *receiver, Reader *in, PawlError *error)
{
    receiver->kind = (ParcelKind)pawl_get_varint(in, PARCEL_STATE);
    receiver->size = (size_t)pawl_get_varint(in, PAWL_MAX_SESSION_CONTENT);
    receiver->is_open = true;
    pawl_buffer_free(&receiver->bytes);
    pawl_buffer_append(&receiver->bytes, "", 0);
    if (receiver->bytes.failed) {
        return pawl_fail_memory(error);
    }
    return reader_is_done(in) || pawl_fail_malformed(error);
}

bool pawl_parcel_add(PawlSession *session, PawlPeer peer, ParcelReceiver *receiver, Reader *in,
                     PawlError *error)
{
    if (!receiver->is_open || in->left > receiver->size - receiver->bytes.size) {
        return pawl_fail_malformed(error);
    }
    pawl_buffer_append(&receiver->bytes, in->at, in->left);
    receiver->received += in->left;
    if (receiver->received - receiver->reported >= REPORT_EVERY) {
        receiver->reported = receiver->received;
        pawl_put_varint(pawl_session_begin(session, MESSAGE_RECEIVED), receiver->received);
        pawl_session_send(session, peer, true);
    }
    return !receiver->bytes.failed || pawl_fail_memory(error);
}
