"""Ouvrir un PDF chiffré là où `cryptography`, qui est compilée, ne se charge pas : dans la page.

Beaucoup de PDF le sont sans demander de mot de passe : leur auteur a seulement interdit de les
modifier. pypdf reçoit alors l'AES de pyaes, qui est en pur Python.
"""

from __future__ import annotations

from typing import Any

from ..outils.extras import est_installe


def preter_aes() -> None:
    if est_installe("cryptography") or not est_installe("pyaes"):
        return
    from pyaes import AESModeOfOperationCBC as Cbc
    from pyaes import AESModeOfOperationECB as Ecb
    from pypdf import _encryption

    def par_blocs(operation: Any, octets: bytes) -> bytes:
        return b"".join(operation(octets[n : n + 16]) for n in range(0, len(octets) - 15, 16))

    class Aes:
        def __init__(self, cle: bytes) -> None:
            self.cle = cle

        def decrypt(self, octets: bytes, **_options: object) -> bytes:
            clair = octets[16:] and par_blocs(Cbc(self.cle, octets[:16]).decrypt, octets[16:])
            return clair and clair[: -clair[-1]]

    vars(_encryption).update(
        CryptAES=Aes,
        aes_cbc_decrypt=lambda cle, debut, octets: par_blocs(Cbc(cle, debut).decrypt, octets),
        aes_cbc_encrypt=lambda cle, debut, octets: par_blocs(Cbc(cle, debut).encrypt, octets),
        aes_ecb_decrypt=lambda cle, octets: par_blocs(Ecb(cle).decrypt, octets),
    )
