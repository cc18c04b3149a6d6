#include "server/webrtc/dtls.hpp"

#include <fmt/ranges.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "common/core/check.hpp"
#include "common/core/error.hpp"

namespace gridfire {
namespace {

void require_of_openssl(bool done) {
  if (done) return;
  const char* reason = ERR_reason_error_string(ERR_get_error());
  throw Error("OpenSSL cannot set up DTLS for browsers: {}. Check OpenSSL's configuration.",
              reason != nullptr ? reason : "it gives no reason");
}

/// A browser checks only the fingerprint, so the names and the dates say nothing.
void give_certificate(SSL_CTX* context) {
  const std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"),
                                                           EVP_PKEY_free);
  const std::unique_ptr<X509, void (*)(X509*)> owned(X509_new(), X509_free);
  require_of_openssl(key && owned);
  X509* certificate = owned.get();
  X509_NAME* name = X509_get_subject_name(certificate);
  const ByteView common_name = bytes_of("gridfire");
  require_of_openssl(X509_set_version(certificate, X509_VERSION_3) == 1 &&
                     ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1) == 1 &&
                     ASN1_TIME_set_string_X509(X509_getm_notBefore(certificate), "20000101000000Z") == 1 &&
                     ASN1_TIME_set_string_X509(X509_getm_notAfter(certificate), "99991231235959Z") == 1 &&
                     X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, common_name.data(),
                                                static_cast<int>(common_name.size()), -1, 0) == 1 &&
                     X509_set_issuer_name(certificate, name) == 1 && X509_set_pubkey(certificate, key.get()) == 1 &&
                     X509_sign(certificate, key.get(), EVP_sha256()) > 0 &&
                     SSL_CTX_use_certificate(context, certificate) == 1 &&
                     SSL_CTX_use_PrivateKey(context, key.get()) == 1);
}

/// OpenSSL 3.0 ends a session on a sealed record that is too short for its tag, and anyone could send one.
bool is_too_short(const DtlsRecord& record) { return record.epoch > 0 && record.whole.size() <= record_overhead; }

}  // namespace

DtlsContext::DtlsContext(DtlsRole role)
    : role_(role),
      context_(SSL_CTX_new(DTLS_method()), SSL_CTX_free),
      datagrams_(BIO_meth_new(BIO_TYPE_SOURCE_SINK, "datagrams"), BIO_meth_free) {
  require_of_openssl(context_ && datagrams_);
  DtlsSession::attach_callbacks(datagrams_.get());
  SSL_CTX* context = context_.get();
  // RFC 8827 requires this suite of every browser, and `record_overhead` depends on it.
  require_of_openssl(SSL_CTX_set_min_proto_version(context, DTLS1_2_VERSION) == 1 &&
                     SSL_CTX_set_max_proto_version(context, DTLS1_2_VERSION) == 1 &&
                     SSL_CTX_set_cipher_list(context, "ECDHE-ECDSA-AES128-GCM-SHA256") == 1 &&
                     SSL_CTX_set1_groups_list(context, "X25519:P-256") == 1);
  SSL_CTX_set_options(context, SSL_OP_NO_QUERY_MTU | SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_mode(context, SSL_MODE_NO_AUTO_CHAIN);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  // These bound what a peer can make OpenSSL allocate for fragments, and the buffer for writing.
  SSL_CTX_set_max_cert_list(context, 4096);
  SSL_CTX_set_max_send_fragment(context, max_incoming_record_size);
  if (role == DtlsRole::client) return;
  give_certificate(context);
  SSL_CTX_set_cookie_verify_cb(context, [](SSL*, const unsigned char*, unsigned) { return 1; });
}

std::string DtlsContext::fingerprint() const {
  std::array<std::uint8_t, 32> digest{};
  require_of_openssl(X509_digest(SSL_CTX_get0_certificate(context_.get()), EVP_sha256(), digest.data(), nullptr) == 1);
  return fmt::format("{:02X}", fmt::join(digest, ":"));
}

void DtlsSession::attach_callbacks(BIO_METHOD* method) {
  BIO_meth_set_ctrl(method, [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
  BIO_meth_set_write(method, [](BIO* bio, const char* data, int size) {
    static_cast<DtlsSession*>(BIO_get_data(bio))->write(bytes_of({data, static_cast<std::size_t>(size)}));
    return size;
  });
  BIO_meth_set_read(method, [](BIO* bio, char* data, int room) {
    const ByteView record = std::exchange(static_cast<DtlsSession*>(BIO_get_data(bio))->incoming_, {});
    BIO_clear_retry_flags(bio);
    if (!record.empty()) return static_cast<int>(text_of(record).copy(data, room));
    BIO_set_retry_read(bio);
    return -1;
  });
}

DtlsSession::DtlsSession(const DtlsContext& context)
    : ssl_(SSL_new(context.context_.get()), SSL_free),
      stage_(context.role_ == DtlsRole::server ? Stage::listening : Stage::shaking) {
  BIO* bio = ssl_ ? BIO_new(context.datagrams_.get()) : nullptr;
  if (bio == nullptr) throw std::bad_alloc();
  BIO_set_data(bio, this);
  BIO_set_init(bio, 1);
  SSL_set_bio(ssl_.get(), bio, bio);
  SSL_set_mtu(ssl_.get(), max_record_size);
  // OpenSSL's timer reads the real clock. This many microseconds are longer than any handshake may last.
  DTLS_set_timer_cb(ssl_.get(), [](SSL*, unsigned) { return std::numeric_limits<unsigned>::max(); });
  if (stage_ == Stage::listening) {
    SSL_set_accept_state(ssl_.get());
  } else {
    SSL_connect(ssl_.get());
  }
}

bool DtlsSession::shake(const DtlsRecord& record) {
  flight_is_new_ = false;
  if (ended() || record.type == RecordType::application_data || is_too_short(record)) return false;
  ByteView unread = record.whole;
  if (stage_ == Stage::listening) {
    // This sets the message numbers to where they stand after a HelloVerifyRequest, and keeps the record.
    const std::unique_ptr<BIO_ADDR, void (*)(BIO_ADDR*)> unused(BIO_ADDR_new(), BIO_ADDR_free);
    incoming_ = std::exchange(unread, {});
    stage_ = unused && DTLSv1_listen(ssl_.get(), unused.get()) == 1 ? Stage::shaking : Stage::ended;
    ERR_clear_error();
    if (ended()) return false;
  }
  Buffer buffer;
  read(unread, buffer);
  if (stage_ == Stage::shaking && SSL_is_init_finished(ssl_.get()) == 1) stage_ = Stage::established;
  return flight_is_new_;
}

ByteView DtlsSession::open(const DtlsRecord& record, Buffer& buffer) {
  const bool is_data_or_alert = record.type == RecordType::application_data || record.type == RecordType::alert;
  if (!established() || record.epoch == 0 || !is_data_or_alert || is_too_short(record)) return {};
  return read(record.whole, buffer);
}

ByteView DtlsSession::read(ByteView record, Buffer& buffer) {
  incoming_ = record;
  const int size = SSL_read(ssl_.get(), buffer.data(), static_cast<int>(buffer.size()));
  incoming_ = {};
  if (size > 0) return ByteView(buffer).first(size);
  if (!SSL_want_read(ssl_.get())) stage_ = Stage::ended;
  ERR_clear_error();
  return {};
}

ByteView DtlsSession::seal(ByteView data, Buffer& buffer) {
  if (!established()) return {};
  outgoing_ = &buffer;
  if (SSL_write(ssl_.get(), data.data(), static_cast<int>(data.size())) <= 0) stage_ = Stage::ended;
  outgoing_ = nullptr;
  return ByteView(buffer).first(std::exchange(outgoing_size_, 0));
}

ByteView DtlsSession::seal_close(Buffer& buffer) {
  if (std::exchange(stage_, Stage::ended) != Stage::established) return {};
  outgoing_ = &buffer;
  SSL_shutdown(ssl_.get());
  outgoing_ = nullptr;
  return ByteView(buffer).first(std::exchange(outgoing_size_, 0));
}

void DtlsSession::write(ByteView datagram) {
  if (outgoing_ != nullptr) {
    outgoing_size_ = check_range(std::ssize(datagram), 0, std::ssize(*outgoing_));
    std::ranges::copy(datagram, outgoing_->begin());
    return;
  }
  if (!std::exchange(flight_is_new_, true)) flight_.clear();
  // Only a handshake has flights. OpenSSL may still write an alert while it reads data, and nobody sends that.
  constexpr std::size_t longest_flight = 4;
  if (flight_.size() < longest_flight) flight_.emplace_back(datagram.begin(), datagram.end());
}

}  // namespace gridfire
